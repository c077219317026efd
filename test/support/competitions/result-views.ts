/** What the Results screen asks for at its top left, in a window of 1280x800. A journey holds the console to it. */
export const RESULT_VIEWS = {
  list: 'results/list?from=0&to=200',
  matrix: 'results/matrix-part?top=0&bottom=40&left=0&right=12',
};
