import { addEnglish } from '../english.js';

/** What the review of changes and the save dialog say. */
export const review = addEnglish({
  // The net change of a file
  netEdits: 'Net change of {count} edits',
  netNothing: 'no net change',
  netEdit: 'Edit {number}',

  // Comments
  commentOn: 'Comment on {lines}',
  commentElsewhere: 'These lines are not in this diff.',
  commentKeys: 'Arrows choose a line, Shift extends, Enter comments.',
  commentSave: 'Save comment',
  commentCancel: 'Cancel',
  commentEdit: 'Edit',
  commentDelete: 'Delete',
  commentsName: 'Comments',
  commentsCount: { one: '{count} comment', other: '{count} comments' },
  commentsCopy: 'Copy as a prompt',
  commentsClear: 'Delete all',
  commentsClearSure: 'Press again to delete all',
  commentsUnkept: 'This browser cannot store them. Copy them before you leave.',

  // The save dialog
  saveOpen: 'Save',
  saveTitle: 'Save this run',
  saveOmitThinking: 'Leave out thinking',
  saveOmitImages: 'Leave out images',
  saveShortenHome: 'Shorten home folders to ~',
  saveFailed: 'It could not be saved. {reason}',
  saveUnavailable: 'The save dialog could not be loaded. Reload the page to try again.',
  saveNoSecrets: 'Nothing looks secret.',
  saveNoneMasked: { one: '{count} secret will be saved unmasked.', other: '{count} secrets will be saved unmasked.' },
  saveSomeMasked: {
    one: '{count} secret will be masked, and {kept} saved unmasked.',
    other: '{count} secrets will be masked, and {kept} saved unmasked.',
  },
  saveAllMasked: {
    one: '{count} secret will be masked. Untick any that is no secret.',
    other: '{count} secrets will be masked. Untick any that is no secret.',
  },
  savePlaces: '{count} places',
  saveMatches: 'What to mask. Arrow keys move through the list.',
  saveShowMore: 'Show {count} more',
  saveMask: 'Mask what looks secret',
  saveMasking: 'Masking',
  savePatterns: 'Also mask these regular expressions, one a line',
  saveCaution: 'Masking is a net, not a proof: read the file before you share it. It is made in your browser.',
  saveBadPattern: '{pattern} is not a regular expression.',
  saveCancel: 'Cancel',
  saveMarkdown: 'Save as Markdown',
  saveHtml: 'Save as HTML',
});
