const PATHS = {
  send: 'M12 19V5M6 11l6-6 6 6',
  stop: 'M8 8h8v8H8z',
  attach: 'M12 5v14M5 12h14',
  remove: 'M7 7l10 10M17 7L7 17',
  edit: 'M5 19l1-4L16 5l3 3L9 18z',
  retry: 'M19 12a7 7 0 1 1-2.5-5.4L19 9M19 4v5h-5',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg className={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
