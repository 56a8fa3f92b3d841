import { SearchBox } from '@fluentui/react-components';
import { type FormEvent, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { attempt, useApp } from '../../state/app-state';
import type { Found } from './finder';

const open = (found: Found | undefined): void => attempt(async () => found?.open());

/** Its matches take the place of its children. Enter opens the best. */
export function Search({ children }: { children: ReactNode }): ReactElement {
  const hasSite = useApp(({ stored }) => stored.sites.length > 0);
  const isWanted = useApp((state) => state.wantsSearch);
  const [query, setQuery] = useState('');
  const [found, setFound] = useState<Found[] | null>(null);
  const box = useRef<HTMLInputElement>(null);
  const finder = useRef<Promise<(query: string) => Found[]>>(null);

  useEffect(() => {
    if (!isWanted) return;
    box.current?.focus();
    box.current?.select();
    useApp.setState({ wantsSearch: false });
  }, [isWanted]);

  async function find(text: string): Promise<Found[] | null> {
    finder.current ??= import('./finder').then(({ createFinder }) => createFinder());
    const search = await finder.current;
    return text.trim() === '' ? null : search(text);
  }
  function change(text: string): void {
    setQuery(text);
    attempt(async () => setFound(await find(text)));
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    attempt(async () => open((await find(query))?.[0]));
  }

  const prompt = `A symptom, an error text or code, a host${hasSite ? ', a user' : ''} or a past run`;
  return (
    <>
      <form onSubmit={submit}>
        <SearchBox
          ref={box}
          className="start-search"
          size="large"
          aria-label={prompt}
          aria-keyshortcuts="Control+K"
          placeholder={`${prompt} (Ctrl+K)`}
          value={query}
          onChange={(_, { value }) => change(value)}
        />
      </form>
      {found?.length === 0 && <p role="status">Nothing matches that. Try fewer words, or choose a symptom below.</p>}
      {found?.length ? (
        <section className="card matches" aria-label="Matches">
          {found.map((one) => (
            <button key={one.kind + one.title + one.note} type="button" className="entry" onClick={() => open(one)}>
              <span className="grow">
                {one.title} <span className="muted">{one.note}</span>
              </span>
              <span className="muted small">{one.kind}</span>
            </button>
          ))}
        </section>
      ) : (
        children
      )}
    </>
  );
}
