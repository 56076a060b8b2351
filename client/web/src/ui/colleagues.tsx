// The administrator's list of colleagues, each with a link that opens only their own rooms.
import { useEffect, useState } from "preact/hooks";
import { ROOM_NAME_LENGTH, roomName } from "../net/address";
import type { Colleague } from "../net/http";
import { say } from "../sentences";
import type { Visit } from "../visit";
import { Dialog, useQuestion } from "./dialog";
import { useTask } from "./hooks";
import { Button, Field, Form, Message } from "./widgets";

export function ColleaguesDialog({
  visit: { routes, address },
  onClose,
}: {
  visit: Visit;
  onClose(): void;
}) {
  const [colleagues, setColleagues] = useState<Colleague[]>([]);
  const [name, setName] = useState("");
  const [question, ask] = useQuestion();
  const { busy, error, run } = useTask();
  const act = (task?: Promise<unknown>) =>
    run(async () => {
      await task;
      setColleagues(await routes.colleagues());
    });
  useEffect(() => void act(), []);
  const revoke = (name: string) => ({
    title: say("colleagues.revoke_name_s", { name }),
    text: say("colleagues.stops_working_once"),
    action: say("colleagues.revoke"),
    danger: true,
    onAgree: () => act(routes.revokeColleague(name)),
  });
  return (
    <Dialog title={say("colleagues.colleagues")} width="medium" onClose={onClose}>
      <p class="help">{say("colleagues.each_gets_link")}</p>
      <ul class="list">
        {colleagues.map(({ name, key }) => (
          <li key={name}>
            <details class="grow">
              <summary>{name}</summary>
              <p class="colleague-link">{`${address.root}#key=${key}`}</p>
            </details>
            <Button
              label={say("colleagues.revoke")}
              detail={say("colleagues.revoke_name", { name })}
              onClick={() => ask(revoke(name))}
            />
          </li>
        ))}
      </ul>
      <Form
        onSubmit={() => act(routes.addColleague(roomName(name) || name).then(() => setName("")))}
      >
        <Field
          label={say("colleagues.a_colleagues_name")}
          value={name}
          most={ROOM_NAME_LENGTH}
          required
          onInput={setName}
        />
        <Message level="error" text={error} />
        <Button look="main" icon="plus" label={say("colleagues.give_them_key")} disabled={busy} />
      </Form>
      {question}
    </Dialog>
  );
}
