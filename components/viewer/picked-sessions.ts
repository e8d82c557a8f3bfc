/** The sessions among the files that the reader picked or dropped. They are read in the browser. */
import { problemOf, worded } from '../language/wording.js';
import type { Problem } from '../model/items.js';
import { allSessions, type ListedSession } from '../sessions/find.js';
import { openSessions, pathsOf, whyUnreadable, type Progress } from '../sessions/read.js';
import type { OpenRun } from './open-run.js';
import { PickedFolder, type PickedFile } from './picked-files.js';

const PREFIX = 'file:';

export const isPicked = (id: string): boolean => id.startsWith(PREFIX);

export class PickedSessions {
  readonly sessions: ReadonlyMap<string, ListedSession>;
  /** The files that are no logs. */
  readonly refused: readonly Problem[];
  readonly #folder: PickedFolder;

  private constructor(folder: PickedFolder, sessions: readonly ListedSession[], refused: readonly Problem[]) {
    this.#folder = folder;
    this.sessions = new Map(sessions.map((session) => [PREFIX + session.log.path, session]));
    this.refused = refused;
  }

  static async among(files: readonly PickedFile[], progress: Progress): Promise<PickedSessions> {
    const folder = new PickedFolder(files);
    const { sessions, refused } = await allSessions(folder, progress);
    return new PickedSessions(folder, sessions, refused);
  }

  /** Nothing, for an id that is not among them. */
  async open(id: string, progress: Progress): Promise<OpenRun | undefined> {
    const session = this.sessions.get(id);
    if (!session) return undefined;
    const files = pathsOf(session).map((path) => path.replace(/.*\//, ''));
    const source = session.log.path;
    progress.onProgress?.(0);
    try {
      const { transcript, isEmpty } = await openSessions(this.#folder, [session], progress);
      const { problems } = transcript;
      if (!isEmpty) return { id, files, transcript, problems };
      const nothingToShow = { source, ...problemOf(worded('problemOnlyBookkeeping')) };
      return { id, files, transcript: undefined, problems: problems.length ? problems : [nothingToShow] };
    } catch (error) {
      return { id, files, transcript: undefined, problems: [{ source, ...problemOf(whyUnreadable(error)) }] };
    }
  }
}
