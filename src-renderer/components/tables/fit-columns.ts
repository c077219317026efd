export interface ColumnSize {
  /** Pixels, or a share of what is left such as `2fr` (default `1fr`). */
  width?: number | `${number}fr`;
  /** The least that a share may come to. */
  minPixels?: number;
  /** Left out where the table would not fit. The leftmost spare column goes first. */
  isSpare?: boolean;
}

const MIN_SHARE_PIXELS = 60;
const PADDING_PIXELS = 16;

function leastPixels({ width, minPixels = MIN_SHARE_PIXELS }: ColumnSize): number {
  return typeof width === 'number' ? width : minPixels;
}

/** The columns that are shown in so many pixels, their grid, and the width below which the table scrolls sideways. */
export function fitColumns<Column extends ColumnSize>(
  columns: readonly Column[],
  pixels: number,
): { shown: readonly Column[]; gridTemplateColumns: string; minWidth: number } {
  const minWidth = columns.reduce((sum, column) => sum + leastPixels(column), PADDING_PIXELS);
  const spare = columns.findIndex(({ isSpare }) => isSpare);
  if (minWidth > pixels && spare >= 0) return fitColumns(columns.toSpliced(spare, 1), pixels);
  const tracks = columns.map(({ width = '1fr', minPixels = 0 }) =>
    typeof width === 'number' ? `${width}px` : `minmax(${minPixels}px, ${width})`,
  );
  return { shown: columns, gridTemplateColumns: tracks.join(' '), minWidth };
}
