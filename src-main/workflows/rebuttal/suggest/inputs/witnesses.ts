import type { Tree } from '../../../../model/index.ts';
import type { Workbench } from '../../../../trial/index.ts';
import { isCOrCpp, SANITIZED, withInstrumented, ZEROED, type Instrumentation } from './instrumented.ts';

const NO_SANITIZER =
  'No sanitizer works on the reference here, so a suggestion may rest on undefined behaviour. The build must call its compiler from PATH.';

type Use = (witnesses: Workbench[]) => Promise<void>;

/** The builds of the reference that must all give an answer before it is believed. It remembers which builds work. */
export class Witnesses {
  private readonly verdicts = new Map<Instrumentation, boolean>();
  private readonly passesOwnTests: (built: Workbench) => Promise<boolean>;

  constructor(passesOwnTests: (built: Workbench) => Promise<boolean>) {
    this.passesOwnTests = passesOwnTests;
  }

  /** The plain build is always one of them, since its second run shows an answer that comes from chance. */
  async open(
    reference: { bench: Workbench; tree: Tree; testCount: number },
    notes: Set<string>,
    use: Use,
  ): Promise<void> {
    const withFirstThatWorks = async (choices: Instrumentation[], then: Use): Promise<void> => {
      for (const choice of choices.filter((each) => this.verdicts.get(each) !== false)) {
        const works = async (built: Workbench): Promise<boolean> =>
          this.verdicts.has(choice) || this.passesOwnTests(built);
        const isUsed = await withInstrumented(reference, choice, works, (built) => {
          this.verdicts.set(choice, true);
          if (choice.shortfall !== undefined) notes.add(choice.shortfall);
          return then([built]);
        });
        if (isUsed) return;
        this.verdicts.set(choice, false);
      }
      if (choices === SANITIZED) notes.add(NO_SANITIZER);
      return then([]);
    };
    const { bench, tree } = reference;
    if (!isCOrCpp(bench.prepared, tree)) return use([bench]);
    return withFirstThatWorks(SANITIZED, (sanitized) =>
      withFirstThatWorks([ZEROED], (zeroed) => use([...sanitized, ...zeroed, bench])),
    );
  }
}
