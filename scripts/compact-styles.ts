const STYLES = /\bcss ?`\n[^]*?\n *`/g;

/** Takes the comments and the layout out of a module's style sheets. No bundler would, since they are strings. */
export const compactStyles = (source: string): string =>
  source.replace(STYLES, (sheet) =>
    sheet
      .replace(/\/\*[^]*?\*\//g, '')
      .replace(/^ *([\w-]+):\s+/gm, '$1:')
      .replace(/ \{$/gm, '{')
      .replace(/;\n *\}/g, '}')
      .replace(/(?<=[`{;,])\n\s*|\n\s*(?=[}`])/g, '')
      .replace(/\n\s*/g, ' '),
  );
