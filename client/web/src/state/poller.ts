// Keeps an answer from the server fresh: one request at a time, and none while nothing changes.

const RETRY_MS = 3000;

export class Poller {
  private answered: string | null = null;
  private busy = false;
  private askedAt = Number.NEGATIVE_INFINITY;
  private failed = false;

  constructor(private readonly now: () => number) {}

  /**
   * `subject` names all that the answer depends on. `ask` resolves with whether it got the whole
   * answer. If it did not, or it fails, a later call asks again.
   */
  async poll(subject: string, gapMs: number, ask: () => Promise<boolean>): Promise<void> {
    const early = this.now() - this.askedAt < (this.failed ? RETRY_MS : gapMs);
    if (this.busy || early || subject === this.answered) return;
    this.busy = true;
    this.askedAt = this.now();
    const whole = await ask().catch(() => null);
    this.failed = whole === null;
    this.answered = whole ? subject : null;
    this.busy = false;
  }
}
