// Typed rolls. The spellings of each face come from the server, and are those of `watch`.

/** The faces that a line names, or why none of it may be recorded. */
export function typedRolls(line, kind) {
  const text = line.toLowerCase();
  const joined = kind.dice > 1 ? text.replace(/(\d) *\+ *(?=\d)/g, "$1+") : text;
  const words = joined.match(/[^\s,;]+/g) ?? [];
  const isFace = (word) => Object.hasOwn(kind.spellings, word);
  if (kind.dice > 1 && words.length === kind.dice && isFace(words.join("+"))) {
    return {
      refusal:
        `'${words.join(" ")}' could be one throw's dice or several totals, and was not recorded. ` +
        `Type ${words.join("+")} for one throw, or add each total by itself.`,
    };
  }
  const typo = words.find((word) => !isFace(word));
  if (typo === undefined) return { rolls: words.map((word) => kind.spellings[word]) };
  return {
    refusal: `'${typo.slice(0, 30)}' is not a roll of a ${kind.label}, so nothing was recorded.`,
  };
}
