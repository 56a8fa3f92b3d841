import { Link, SearchBox, Tab, TabList } from '@fluentui/react-components';
import { type ComponentProps, type ReactElement, useEffect, useState } from 'react';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { attempt, useApp } from '../../state/app-state';
import { helpPages, manual } from './pages';
import './help.css';

const show = (helpTopic: string): void => useApp.setState({ helpTopic });

/** Only a page of the manual can be reached from here. */
function ManualLink({ href = '', children }: ComponentProps<'a'>): ReactElement {
  const page = manual.find(({ id }) => href.startsWith(id));
  return page ? (
    <Link inline onClick={() => show(page.id)}>
      {children}
    </Link>
  ) : (
    <span>{children}</span>
  );
}

const pictures = import.meta.glob<string>('../../../../docs/pictures/*.png', { query: '?inline', import: 'default' });

/** Only a picture of the manual can be shown. */
function ManualPicture({ src, alt }: ComponentProps<'img'>): ReactElement | null {
  const [data, setData] = useState('');
  useEffect(() => attempt(async () => setData((await pictures[`../../../../docs/${src}`]?.()) ?? '')), [src]);
  return data ? <img src={data} alt={alt} style={{ maxWidth: '100%' }} /> : null;
}

export default function HelpScreen(): ReactElement {
  const topic = useApp((state) => state.helpTopic);
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/);
  const pages = helpPages().filter(({ title, help }) =>
    words.every((word) => `${title} ${help}`.toLowerCase().includes(word)),
  );
  const page = pages.find(({ id }) => id === topic) ?? pages[0];
  return (
    <div className="page">
      <div className="help-layout">
        <div className="stack help-index">
          <SearchBox
            aria-label="Search the help"
            placeholder="Search"
            value={query}
            onChange={(_, { value }) => setQuery(value)}
          />
          {page && (
            <TabList
              vertical
              size="small"
              aria-label="Help pages"
              selectedValue={page.id}
              onTabSelect={(_, { value }) => show(String(value))}
            >
              {pages.map(({ id, title }) => (
                <Tab key={id} value={id}>
                  {title}
                </Tab>
              ))}
            </TabList>
          )}
        </div>
        <article className="stack help-page">
          <Markdown remarkPlugins={[remarkGfm]} components={{ a: ManualLink, img: ManualPicture }}>
            {page?.help ?? '# Nothing found\n\nNo page has all those words.'}
          </Markdown>
        </article>
      </div>
    </div>
  );
}
