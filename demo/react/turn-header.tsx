import { useContext } from 'react';
import type { TurnOpener } from 'tool-blocks';
import { language, t } from '../frameworks/words.js';
import { Shopper } from './shopper.js';

const clock = new Intl.DateTimeFormat(language, { timeStyle: 'short' });

export function TurnHeader({ item }: { item: TurnOpener }) {
  const { initials } = useContext(Shopper);
  const isUser = item.kind === 'message' && item.from === 'user';
  const { createdAt } = (item.metadata ?? {}) as { createdAt?: number };
  return (
    <div className={isUser ? 'turn-header user' : 'turn-header'}>
      <span className="avatar" aria-hidden="true">
        {isUser ? initials : '✦'}
      </span>
      <strong>{t(isUser ? 'You' : 'Shop assistant')}</strong>
      {createdAt && <time dateTime={new Date(createdAt).toISOString()}>{clock.format(createdAt)}</time>}
      {item.model && <span>{item.model}</span>}
    </div>
  );
}
