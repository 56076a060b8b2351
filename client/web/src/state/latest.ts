// Sends a changing value, such as a slider's, one at a time and skipping those that are overtaken.

export class Latest<Value> {
  /** The newest value, until it has been answered. Controls show it, so that they do not jump. */
  pending: Value | undefined;

  constructor(private readonly deliver: (value: Value) => Promise<unknown>) {}

  /** Resolves at once if a delivery is under way, or else when there is nothing left to deliver. */
  async offer(value: Value): Promise<void> {
    const busy = this.pending !== undefined;
    this.pending = value;
    if (busy) return;
    let sent: Value;
    do {
      sent = this.pending;
      await this.deliver(sent);
    } while (this.pending !== sent);
    this.pending = undefined;
  }
}
