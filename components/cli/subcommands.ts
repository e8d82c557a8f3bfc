const SUBCOMMANDS = ['serve', 'list', 'search'] as const;

/** Which subcommand the arguments ask for. Nothing, for an export. A log of one of these names is given as `./list`. */
export function subcommandOf(args: readonly string[]): (typeof SUBCOMMANDS)[number] | undefined {
  if (args.length === 0) return process.stdin.isTTY && process.stdout.isTTY ? 'serve' : undefined;
  return SUBCOMMANDS.find((name) => name === args[0]);
}
