import type { FluentIcon } from '@fluentui/react-icons';
import type { ReactElement } from 'react';

interface EntryProps {
  Icon: FluentIcon;
  title: string;
  /** Under the title, which is then cut to one line. */
  note?: string;
  tip?: string;
  onClick(): void;
}

export function Entry({ Icon, title, note, tip, onClick }: EntryProps): ReactElement {
  return (
    <button type="button" className="entry" title={tip} onClick={onClick}>
      <Icon />
      <span className={`grow ${note ? 'noted' : ''}`}>
        <span>{title}</span> {note && <span className="muted small">{note}</span>}
      </span>
    </button>
  );
}
