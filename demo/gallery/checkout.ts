/** An agent's steps through a shop, with screenshots that are drawn here. */
import { call } from './markup.js';

/** A page with a title bar, some lines of text and a button at (240, 150). */
function screenshot(lineCount: number): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: 320, height: 180 });
  const pen = canvas.getContext('2d');
  const box = (color: string, x: number, y: number, width: number, height: number): void => {
    if (pen) Object.assign(pen, { fillStyle: color }).fillRect(x, y, width, height);
  };
  box('#fff', 0, 0, 320, 180);
  box('#334155', 0, 0, 320, 24);
  for (let line = 0; line < lineCount; line++) box('#cbd5e1', 20, 44 + line * 24, 200 - line * 30, 12);
  box('#93c5fd', 200, 138, 80, 24);
  const data = canvas.toDataURL().split(',')[1];
  const blocks = [{ type: 'media', kind: 'image', mediaType: 'image/png', data }];
  return `<tool-result blocks='${JSON.stringify(blocks)}'></tool-result>`;
}

export const checkout = (): string[] => [
  call('computer', { action: 'screenshot' }, '', screenshot(3)),
  call('computer', { action: 'left_click', coordinate: [240, 150] }, '', screenshot(1)),
  call('computer', { action: 'type', text: 'SPRING' }, '', screenshot(2)),
];
