export interface Program {
  name: string;
  /** The search was developed on this program, so it is not in the reported figure. */
  isForDevelopment?: true;
  /** Finds the answer among the prompts, as IntroClass's own test driver does. For `grep -P`. */
  answer: string;
  /** By the assignment, and not by anything that the search inferred. */
  isWellFormed: (input: string) => boolean;
}

const ints = (count: number) => (input: string) => {
  const words = input.trim().split(/\s+/);
  return words.length === count && words.every((word) => /^-?\d+$/.test(word) && Number(word) === (Number(word) | 0));
};
const line = (longest: number) => (input: string) => /^[ -~]*\n$/.test(input) && input.length - 1 <= longest;

function isGrading(input: string) {
  const numbers = input.trim().split(/\s+/).map(Number);
  const decreases = [1, 2, 3].every((at) => numbers[at] < numbers[at - 1]);
  return numbers.length === 5 && decreases && numbers.every((number) => number >= 0 && number <= 100);
}

export const PROGRAMS: Program[] = [
  { name: 'smallest', isForDevelopment: true, answer: '-?\\d+(?= is the smallest)', isWellFormed: ints(4) },
  { name: 'syllables', isForDevelopment: true, answer: 'syllables is \\K\\d+', isWellFormed: line(18) },
  { name: 'checksum', answer: 'check ?sum is \\K.', isWellFormed: line(Infinity) },
  { name: 'digits', answer: '-?\\d$', isWellFormed: ints(1) },
  { name: 'grade', answer: 'student has (an \\K[A-D](?= grade)|\\Kfailed)', isWellFormed: isGrading },
  { name: 'median', answer: '-?\\d+(?= is the median)', isWellFormed: ints(3) },
];
