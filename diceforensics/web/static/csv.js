// Recorded dice as a CSV in the layout `named`, which every command reads.

export const tidyName = (name) => name.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim();

function nameCell(name) {
  // The apostrophe keeps a spreadsheet from running the name, and the reader takes it off again.
  const text = /^'*[=+\-@]/.test(name) ? `'${name}` : name;
  return `"${text.replaceAll('"', '""')}"`;
}

export function csvOf(dice) {
  const taken = new Set();
  const parts = dice.map(({ name, die, rolls }) => {
    // Two tabs can give two dice one name, which must not merge them.
    let own = tidyName(name);
    for (let copy = 2; taken.has(own); copy++) own = `${tidyName(name)} (${copy})`;
    taken.add(own);
    const start = `${die},${nameCell(own)},`;
    return rolls.map((roll) => `${start}${roll}\r\n`).join("");
  });
  // Without the byte order mark, Excel misreads accents.
  return new Blob(["\ufeffdie kind,die name,roll\r\n", ...parts], { type: "text/csv" });
}
