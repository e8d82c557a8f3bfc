export interface Sample {
  readonly agent: string;
  /** Where the agent keeps its logs. */
  readonly folder: string;
  /** Under `recordings/`, beside the page. */
  readonly paths: readonly string[];
}

/** A saved log of each agent among the recordings, with its subagents' files. */
export const SAMPLES: Readonly<Record<string, Sample>> = {
  claude: {
    agent: 'Claude Code',
    folder: '~/.claude/projects',
    paths: [
      'fix-cart.saved.jsonl',
      'fix-cart.saved/subagents/agent-a2c5953971b5c3112.jsonl',
      'fix-cart.saved/subagents/agent-ac7359cc338a8b35d.jsonl',
    ],
  },
  codex: {
    agent: 'Codex',
    folder: '~/.codex/sessions',
    paths: [
      'codex-script/fix-cart.rollout.jsonl',
      'codex-script/fix-cart.rollout/subagents/rollout-2026-12-27T07-31-48-01a2b669-ada7-7233-a846-84b076b1cf67.jsonl',
    ],
  },
  opencode: {
    agent: 'opencode',
    folder: 'opencode export',
    paths: ['opencode/fix-cart.export.json', 'opencode/fix-cart.export/subagents/ses_d49961cceffeln29EOdoLdHZNN.json'],
  },
  gemini: {
    agent: 'Gemini CLI',
    folder: '~/.gemini/tmp',
    paths: [
      'gemini/fix-cart.saved.jsonl',
      'gemini/fix-cart.saved/subagents/80620000-92f1-4ce7-a442-0118a6626b2b.jsonl',
    ],
  },
  copilot: { agent: 'Copilot CLI', folder: '~/.copilot/session-state', paths: ['copilot/fix-cart.events.jsonl'] },
  pi: { agent: 'pi', folder: '~/.pi/agent/sessions', paths: ['pi/fix-cart.saved.jsonl'] },
};
