"""Results laid out as blocks, which any of the renderers can show."""
