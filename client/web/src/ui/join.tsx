// What a visitor sees before the room: a meadow, and a card that asks for a nickname and a code.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { preferenceRead } from "../preferences";
import { say, sayWith } from "../sentences";
import { useTask } from "./hooks";
import { LanguageSelect } from "./language_select";
import { Art, Button, Field, Form, Message } from "./widgets";

const NICKNAME_LENGTH = 40;
const KEY_LENGTH = 128;
const PARADE = ["elephant-1", "flamingo-1", "sheep-1", "fox-1", "penguin-1", "swallow-0"];

export function JoinScreen({ children }: { children: ComponentChildren }) {
  return (
    <main class="join-screen">
      <div class="card stack">
        <div class="parade">
          {PARADE.map((name) => (
            <Art key={name} name={`animals/${name}`} />
          ))}
        </div>
        <h1>HerdSim</h1>
        {children}
        <LanguageSelect />
      </div>
    </main>
  );
}

interface JoinProps {
  room: string;
  /** Whether the link brought a key, so that no code is needed. */
  invited: boolean;
  refusal: string;
  onJoin(name: string, code: string): Promise<void>;
  /** Given when the one who was refused may be this computer's last user. */
  onForget: (() => void) | undefined;
}

export function JoinCard({ room, invited, refusal, onJoin, onForget }: JoinProps) {
  const [name, setName] = useState(preferenceRead("nickname") ?? "");
  const [code, setCode] = useState("");
  const { busy, error, run } = useTask();
  const join = (typed: string) => run(() => onJoin(name.trim(), typed));
  return (
    <JoinScreen>
      <p class="help">
        {say("join.tagline")}
        {room !== "main" && <> {sayWith("join.room_room", { room: <b>{room}</b> })}</>}
      </p>
      <Form onSubmit={() => join(invited ? "" : code.trim())}>
        <Field
          label={say("common.nickname")}
          value={name}
          most={NICKNAME_LENGTH}
          required
          first
          onInput={setName}
        />
        {!invited && (
          <Field
            label={say("common.join_code")}
            value={code}
            most={KEY_LENGTH}
            required
            code
            onInput={setCode}
          />
        )}
        <Message level="error" text={error || refusal} />
        <Button look="main" label={say("common.join")} disabled={busy} />
        {!invited && (
          <Button label={say("join.just_watch")} disabled={busy} onClick={() => join("")} />
        )}
        {onForget && (
          <Button label={say("join.i_am_someone_else")} disabled={busy} onClick={onForget} />
        )}
      </Form>
    </JoinScreen>
  );
}
