import SquareTerminal from 'lucide/dist/esm/icons/square-terminal.mjs';
import type { ToolRenderer } from '../renderer.js';

/** The tools that look in on, or stop, work that runs in the background. */
export const backgroundTask: ToolRenderer = {
  match: (name) => /^(?:(?:bash|task|agent)_?output|kill_?(?:shell|bash)|task_?stop)$/i.test(name),
  icon: SquareTerminal,
};
