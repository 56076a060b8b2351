// Modal dialogs. The browser's own element traps the focus, and closes on Esc.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { say } from "../sentences";
import type { Notices } from "../state/notices";
import { useSignals } from "./hooks";
import { Button, Field, Form, Message } from "./widgets";

interface DialogProps {
  title: string;
  width?: "narrow" | "medium" | "broad" | "full";
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, width = "narrow", onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close(); // This hands the focus back.
  }, []);
  const closed = ({ currentTarget }: Event) => (currentTarget as Element).isConnected && onClose();
  return (
    <dialog ref={element} class={`dialog ${width}`} aria-labelledby={id} onClose={closed}>
      <div class="dialog-top">
        <h2 id={id}>
          <bdi>{title}</bdi>
        </h2>
        <Button look="icon" icon="close" label={say("common.close")} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

/** A dialog hides the notices on the map, so it repeats them. */
export function DialogNotices({ notices }: { notices: Notices }) {
  useSignals(notices.changed);
  return notices.shown.map(({ topic, level, message }) => (
    <Message key={topic} level={level} text={message} />
  ));
}

export interface Question {
  title: string;
  text: ComponentChildren;
  /** The label of the button that agrees. */
  action: string;
  /** Whether agreeing destroys something. */
  danger?: boolean;
  onAgree(): void;
}

export function Confirm({
  title,
  text,
  action,
  danger,
  onAgree,
  onClose,
}: Question & { onClose(): void }) {
  const agree = () => {
    onAgree();
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div class="row end">
        <Button label={say("common.cancel")} onClick={onClose} />
        <Button look={danger ? "danger" : "main"} label={action} onClick={agree} />
      </div>
    </Dialog>
  );
}

/** Gives the dialog to show, while there is one, and the function that asks. */
export function useQuestion(): [ComponentChildren, (question: Question) => void] {
  const [question, ask] = useState<Question | null>(null);
  return [question && <Confirm {...question} onClose={() => ask(null)} />, ask];
}

interface NamePromptProps {
  title: string;
  label?: string;
  action?: string;
  initial: string;
  most: number;
  required?: boolean;
  onName(name: string): void;
  onClose(): void;
}

export function NamePrompt({
  title,
  label = say("common.name"),
  action = say("common.save"),
  initial,
  most,
  required,
  onName,
  onClose,
}: NamePromptProps) {
  const [name, setName] = useState(initial);
  const save = () => {
    onName(name.trim());
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={save}>
        <Field label={label} value={name} most={most} first onInput={setName} />
        <div class="row end">
          <Button label={say("common.cancel")} onClick={onClose} />
          <Button look="main" label={action} disabled={required && !name.trim()} />
        </div>
      </Form>
    </Dialog>
  );
}

/** The dialogs of a room's page. */
export type DialogName =
  | "menu"
  | "help"
  | "invite"
  | "loader"
  | "history"
  | "rooms"
  | "groups"
  | "code"
  | "editor"
  | "progress"
  | "experiments"
  | "colleagues"
  | "designer"
  | "web"
  | "words";
