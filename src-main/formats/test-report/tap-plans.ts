/** Checks the plans of one level of TAP. The level may hold several streams in a row, one for each test program. */
export class TapPlans {
  /** What is wrong, one sentence for each stream. */
  readonly problems: string[] = [];
  private planned: { first: number; last: number } | null = null;
  private numbers: (number | null)[] = [];
  private readonly isPlanRequired: boolean;

  constructor(isPlanRequired: boolean) {
    this.isPlanRequired = isPlanRequired;
  }

  addPlan(first: number, last: number): void {
    if (this.planned !== null) this.endStream();
    this.planned = { first, last };
    if (this.numbers.length > 0) this.endStream();
  }

  addResult(number: number | null): void {
    if (number === 1 && this.numbers.length > 0 && this.numbers.length >= this.plannedCount()) this.endStream();
    this.numbers.push(number);
  }

  endStream(): void {
    const problem = this.findProblem();
    if (problem !== null) this.problems.push(problem);
    this.planned = null;
    this.numbers = [];
  }

  private plannedCount(): number {
    return this.planned === null ? 0 : this.planned.last - this.planned.first + 1;
  }

  private findProblem(): string | null {
    const { planned, numbers } = this;
    if (planned === null) return this.isPlanRequired && numbers.length > 0 ? 'The tests end without a plan.' : null;
    if (numbers.length !== this.plannedCount())
      return `The plan has ${this.plannedCount()} tests, and ${numbers.length} were reported.`;
    const given = numbers.filter((number) => number !== null);
    const stray = given.find((number) => number < planned.first || number > planned.last);
    if (stray !== undefined) return `Test ${stray} is outside the plan.`;
    return new Set(given).size < given.length ? 'Two tests have the same number.' : null;
  }
}
