// This member's way through the lesson: their step, their answers, and the teacher's pace.
// An answer is kept in the browser until the server has it, and is sent again until then.
import { clamp } from "../maths";
import type { Answer, Pace, Sheet } from "../net/answers";
import type { Routes } from "../net/http";
import type { Mirror } from "./mirror";
import { Signal } from "./signal";

const WRITE_GAP_MS = 300;
const TEACHER_GAP_MS = 400;
const STUDENT_GAP_MS = 1000;
const RETRY_MS = 1500;

export interface Keeping {
  read(): Answer[];
  write(unsent: Answer[]): void;
}

export class Worksheet {
  /** The server's latest word. Null until there is one, and always for an observer. */
  sheet: Sheet | null = null;
  stuck = false;
  /** Why the last thing could not be sent. */
  failure = "";
  readonly changed = new Signal();

  private chosenStep = 0;
  /** As typed on this page. The server's copy has lost its blanks, which would move the caret. */
  private readonly typed = new Map<number, Answer>();
  private unsent: Answer[];
  private busy = false;
  private askedAt = Number.NEGATIVE_INFINITY;
  private failed = false;

  constructor(
    private readonly mirror: Pick<Mirror, "welcome" | "holdsKey" | "mayEdit">,
    private readonly routes: Pick<Routes, "worksheet" | "answer" | "place" | "pace">,
    private readonly keeping: Keeping,
    private readonly now: () => number,
  ) {
    this.unsent = keeping.read();
    for (const answer of this.unsent) this.typed.set(answer.step, answer);
  }

  get answers(): boolean {
    return this.mirror.mayEdit && !this.mirror.holdsKey;
  }

  get held(): boolean {
    return this.answers && Boolean(this.sheet?.held);
  }

  get step(): number {
    const last = Math.max(this.mirror.welcome.lesson?.steps?.length ?? 0, 1);
    return clamp(this.chosenStep, 1, last);
  }

  answerTo(step: number): Answer | undefined {
    const stored = this.sheet?.answers.find((it) => it.step === step);
    const typed = this.typed.get(step);
    return typed && !stored?.locked ? { ...typed, number: stored?.number } : stored;
  }

  isUnsent(step: number): boolean {
    return this.unsent.some((it) => it.step === step);
  }

  goTo(step: number): void {
    this.chosenStep = step;
    this.stuck = false;
    this.changed.emit();
  }

  setStuck(stuck: boolean): void {
    this.stuck = stuck;
    this.changed.emit();
  }

  give(answer: Answer): void {
    this.typed.set(answer.step, answer);
    if (this.answers)
      this.keep([...this.unsent.filter(({ step }) => step !== answer.step), answer]);
    this.changed.emit();
  }

  async setPace(pace: Partial<Pace>): Promise<void> {
    this.take(await this.routes.pace(this.mirror.welcome.room, pace));
    this.changed.emit();
  }

  /** Call this often. Unless it is `watched`, it only sends. */
  async poll(watched: boolean): Promise<void> {
    const { sheet, step, stuck, routes } = this;
    const { room } = this.mirror.welcome;
    const moved = this.answers && sheet && (sheet.step !== step || sheet.stuck !== stuck);
    const writes = sheet && (moved || this.unsent.length > 0);
    const reading = this.answers ? STUDENT_GAP_MS : TEACHER_GAP_MS;
    const gap = this.failed ? RETRY_MS : writes ? WRITE_GAP_MS : reading;
    if (
      this.busy ||
      !this.mirror.mayEdit ||
      !(writes || watched) ||
      this.now() < this.askedAt + gap
    )
      return;
    this.busy = true;
    this.askedAt = this.now();
    try {
      if (!writes || this.failed) this.take(await routes.worksheet(room));
      if (moved) this.take(await routes.place(room, step, stuck));
      // One that is refused must not hold up the others.
      const sent = await Promise.allSettled(this.unsent.map((answer) => this.send(answer)));
      for (const outcome of sent) if (outcome.status === "rejected") throw outcome.reason;
      this.failure = "";
    } catch (error) {
      this.failure = (error as Error).message;
    }
    this.failed = this.failure !== "";
    this.busy = false;
    this.changed.emit();
  }

  private async send(answer: Answer): Promise<void> {
    this.take(await this.routes.answer(this.mirror.welcome.room, answer));
    this.keep(this.unsent.filter((it) => it !== answer));
  }

  private keep(unsent: Answer[]): void {
    this.unsent = unsent;
    this.keeping.write(unsent);
  }

  private take(sheet: Sheet): void {
    if (!this.sheet && !this.chosenStep) {
      this.chosenStep = sheet.step;
      this.stuck = sheet.stuck;
    }
    this.sheet = sheet;
    if (this.held && sheet.held !== this.chosenStep) this.goTo(sheet.held);
    const locked = sheet.answers.filter((it) => it.locked).map(({ step }) => step);
    if (locked.some((step) => this.isUnsent(step)))
      this.keep(this.unsent.filter(({ step }) => !locked.includes(step)));
  }
}
