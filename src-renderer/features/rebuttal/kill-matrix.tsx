import { Check, CircleDashed, Star, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BoardCase, BoardTest } from '../../../src-main/workflows/rebuttal/index.ts';
import { useCommands } from '../../app/commands/commands.ts';
import { setParams } from '../../app/navigation/router.ts';
import { Toolbar } from '../../components/layout/page.tsx';
import { Empty } from '../../components/layout/states.tsx';
import { StatusGlyph, type BadgeStyle } from '../../components/text/badge.tsx';
import { nameShortener } from '../../components/text/short-names.ts';

const MOST_HEAD_LETTERS = 20;

function badgeOf(cell: BoardTest['cells'][number] | undefined): BadgeStyle {
  if (!cell) return { tone: 'neutral', icon: CircleDashed, word: 'has not run on' };
  return cell.passed ? { tone: 'neutral', icon: Check, word: 'spares' } : { tone: 'bad', icon: X, word: 'kills' };
}

function reveal(cell: HTMLElement | null): void {
  cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function Grid({ subject: { id, patches, tests }, test: selected, column }: KillMatrixProps): ReactNode {
  const names = patches.map(({ side, team, patch }) =>
    patches.some((other) => other.team === team && other.side !== side) ? `${team} ${patch}` : team,
  );
  const heads = names.map(nameShortener(names, MOST_HEAD_LETTERS));
  const shortenAuthor = nameShortener(
    tests.map(({ team }) => team),
    MOST_HEAD_LETTERS,
  );
  return (
    <div className="scroll">
      <table className="kill-matrix" aria-label={`Kill matrix of ${id}`}>
        <thead>
          <tr>
            <th scope="col">Test</th>
            {patches.map(({ side, team, patch, label }, at) => (
              <th key={side} scope="col" title={`${team} ${patch}`}>
                <div className="kill-patch truncate">{heads[at]}</div>
                <StatusGlyph status={label} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tests
            .filter(({ status }) => status === 'valid')
            .map((test) => (
              <tr key={test.id} data-selected={test === selected}>
                <th scope="row" title={test.id}>
                  <div className="row">
                    <div className="rebuttal-test truncate">
                      <div className="truncate">{test.name}</div>
                      <div className="truncate muted">{shortenAuthor(test.team)}</div>
                    </div>
                    {test.inSmallestSet && (
                      <Star
                        className="toned"
                        data-tone="accent"
                        role="img"
                        aria-hidden={false}
                        aria-label="In the smallest set"
                      />
                    )}
                  </div>
                </th>
                {patches.map(({ side, team, patch }, at) => {
                  const { tone, icon: Icon, word } = badgeOf(test.cells[at]);
                  const label = `${test.name} ${word} ${team} ${patch}`;
                  const isOpen = test === selected && at === column;
                  return (
                    <td key={side}>
                      <button
                        type="button"
                        ref={isOpen ? reveal : undefined}
                        data-tone={tone}
                        title={label}
                        aria-label={label}
                        aria-pressed={isOpen}
                        tabIndex={isOpen ? 0 : -1}
                        onClick={() => setParams({ test: test.id, patch: side })}
                      >
                        <Icon />
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}

interface KillMatrixProps {
  subject: BoardCase;
  test: BoardTest;
  /** The index of the open patch. */
  column: number;
}

/** One case's valid tests by its surviving patches. */
export function KillMatrix(props: KillMatrixProps): ReactNode {
  const { subject, column } = props;
  const move = (step: number): void => {
    const next = subject.patches[column + step];
    if (next !== undefined) setParams({ patch: next.side });
  };
  useCommands([
    { id: 'rebuttal.previous-patch', title: 'Previous patch', keys: ['h'], run: () => move(-1) },
    { id: 'rebuttal.next-patch', title: 'Next patch', keys: ['l'], run: () => move(1) },
  ]);
  return (
    <>
      <Toolbar>
        <h2 className="truncate">{subject.id}</h2>
        <span className="spacer" />
        <span className="row muted">
          <X className="toned" data-tone="bad" /> kills <Star className="toned" data-tone="accent" /> smallest set
        </span>
      </Toolbar>
      {subject.patches.length === 0 ? (
        <Empty title="No patch to kill">
          The matrix fills once a run finds patches that pass this case's private tests.
        </Empty>
      ) : subject.tests.some(({ status }) => status === 'valid') ? (
        <Grid {...props} />
      ) : (
        <Empty title="No valid test yet">A test enters the matrix once a check finds it valid.</Empty>
      )}
    </>
  );
}
