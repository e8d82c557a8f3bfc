import type { review as english } from '../en/review.js';
import type { Phrase } from '../wording.js';

export const review: Record<keyof typeof english, Phrase> = {
  // The net change of a file
  netEdits: '{count} 次编辑的净变更',
  netNothing: '无净变更',
  netEdit: '第 {number} 次编辑',

  // Comments
  commentOn: '评论：{lines}',
  commentElsewhere: '这些行不在此差异中。',
  commentKeys: '方向键选择行，Shift 扩展范围，Enter 添加评论。',
  commentSave: '保存评论',
  commentCancel: '取消',
  commentEdit: '编辑',
  commentDelete: '删除',
  commentsName: '评论',
  commentsCount: '{count} 条评论',
  commentsCopy: '复制为提示词',
  commentsClear: '全部删除',
  commentsClearSure: '再按一次即全部删除',
  commentsUnkept: '浏览器无法存储这些评论，请在离开前复制。',

  // The save dialog
  saveOpen: '保存',
  saveTitle: '保存本次运行',
  saveOmitThinking: '不含思考',
  saveOmitImages: '不含图片',
  saveShortenHome: '把主目录缩写为 ~',
  saveFailed: '无法保存。{reason}',
  saveUnavailable: '无法加载保存对话框，请刷新页面后重试。',
  saveNoSecrets: '没有发现疑似机密。',
  saveNoneMasked: '{count} 个疑似机密将原样保存。',
  saveSomeMasked: '将遮盖 {count} 个疑似机密，另有 {kept} 个原样保存。',
  saveAllMasked: '将遮盖 {count} 个疑似机密。误判的可以取消勾选。',
  savePlaces: '{count} 处',
  saveMatches: '要遮盖的内容，可用方向键在列表中移动。',
  saveShowMore: '再显示 {count} 个',
  saveMask: '遮盖疑似机密',
  saveMasking: '遮盖选项',
  savePatterns: '同时遮盖这些正则表达式，每行一个',
  saveCaution: '遮盖无法保证万无一失，分享前请通读文件。文件在你的浏览器中生成。',
  saveBadPattern: '{pattern} 不是有效的正则表达式。',
  saveCancel: '取消',
  saveMarkdown: '保存为 Markdown',
  saveHtml: '保存为 HTML',
};
