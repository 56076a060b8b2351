// The room's name, who the user is, and the ways to everything that is not a tool.
import { say } from "../sentences";
import type { Room } from "../state/room";
import type { DialogName } from "./dialog";
import { Art, Button } from "./widgets";

interface HeaderProps {
  room: Room;
  onOpen(dialog: DialogName): void;
  onProjector(): void;
  /** For an observer, whose panel is shut at first: whether it is open. */
  showsPanel: boolean;
  onPanel(): void;
}

export function Header({ room, onOpen, onProjector, showsPanel, onPanel }: HeaderProps) {
  const { welcome, tables } = room.mirror;
  const role = tables.roles.find(({ name }) => name === welcome.role)?.label;
  return (
    <header class="header">
      <Art name="tools/logo" />
      <div class="titles">
        <h1>HerdSim</h1>
        <p title={say("room.who", { name: welcome.name, role: role ?? "", room: welcome.room })}>
          {welcome.room} · {role}
        </p>
      </div>
      {!room.mirror.mayEdit && (
        <Button
          look="icon"
          icon="chart"
          label={say("room.measure_and_class")}
          pressed={showsPanel}
          onClick={onPanel}
        />
      )}
      <Button look="icon" icon="qr" label={say("common.invite")} onClick={() => onOpen("invite")} />
      <Button
        look="icon"
        icon="projector"
        label={say("room.projector_view")}
        onClick={onProjector}
      />
      <Button look="icon" icon="help" label={say("room.help")} onClick={() => onOpen("help")} />
      <Button look="icon" icon="menu" label={say("common.menu")} onClick={() => onOpen("menu")} />
    </header>
  );
}
