/** One line of `doctor`. */
export interface Diagnosis {
  id: string;
  title: string;
  status: 'ok' | 'warning' | 'problem';
  detail: string;
  cure: string | null;
}
