import { Children, Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import './layout.css';

const MIN_PIXELS = 120;

interface PanesProps {
  /** The sizes are remembered under this name. */
  id: string;
  /** Each child's first share, in per cent. */
  sizes: number[];
  /** The least that the first child is given. */
  firstMinPixels?: number;
  orientation?: 'horizontal' | 'vertical';
  children: ReactNode;
}

export function Panes({
  id,
  sizes,
  firstMinPixels = MIN_PIXELS,
  orientation = 'horizontal',
  children,
}: PanesProps): ReactNode {
  const panes = Children.toArray(children);
  const panelIds = panes.map((_, index) => `${id}-${index}`);
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, panelIds, storage: localStorage });
  return (
    <Group className="panes" orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {panes.map((pane, index) => (
        <Fragment key={index}>
          {index > 0 && <Separator className="pane-separator" aria-label="Resize the panes" />}
          <Panel
            id={panelIds[index]}
            defaultSize={`${sizes[index] ?? 100 / panes.length}%`}
            minSize={index === 0 ? firstMinPixels : MIN_PIXELS}
          >
            <div className="fill">{pane}</div>
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
