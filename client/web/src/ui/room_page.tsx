// A room's page: the header, the tabs, the map, the media bar and whichever dialog is open.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { type PageActions, shortcutRun } from "../input/shortcuts";
import type { Point } from "../maths";
import type { Evidence } from "../net/answers";
import type { ExperimentForm } from "../net/experiments";
import type { Moment } from "../net/messages";
import type { SpeciesRow } from "../net/species";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say, sayWith } from "../sentences";
import { Soundtrack } from "../sound";
import { MOST_CHARTS } from "../state/lab";
import { branchLabel, clockLabel } from "../state/lineage";
import type { Room } from "../state/room";
import { type Visit, visitMove } from "../visit";
import { AnimalCard } from "./animal_card";
import { Banners, NoticeList } from "./banners";
import { FreezeButton } from "./class_rules";
import { ColleaguesDialog } from "./colleagues";
import { Cursors } from "./cursors";
import { Designer } from "./designer";
import { Confirm, type DialogName, NamePrompt } from "./dialog";
import { ExperimentsPage } from "./experiments_page";
import { FoodWeb } from "./food_web";
import { Countdown, GameCard } from "./game_card";
import { GroupsPage } from "./groups_page";
import { Header } from "./header";
import { HelpDialog } from "./help";
import { HistoryDialog } from "./history_dialog";
import { usePolling, useSignals } from "./hooks";
import { InviteDialog, inviteOf } from "./invite";
import { LessonCard, useWorksheet } from "./lesson";
import { LessonEditor } from "./lesson_editor";
import { Loader } from "./loader";
import { MapCanvas } from "./map_canvas";
import { Legend, SampleNote, ZoomControls } from "./map_controls";
import { MapWords } from "./map_words";
import { MediaBar } from "./media_bar";
import { CodeDialog, MenuDialog } from "./menu";
import { Panel } from "./panel";
import { ProgressPage } from "./progress_page";
import { Projector } from "./projector";
import { RoomsDialog } from "./rooms_dialog";
import { SteeringCard } from "./steering_card";
import { TourCard, useTour } from "./tour_card";
import { Button } from "./widgets";

export function RoomPage({
  visit,
  room,
  pictures,
}: {
  visit: Visit;
  room: Room;
  pictures: Pictures;
}) {
  const { mirror } = room;
  const [dialog, setDialog] = useState<DialogName | null>(null);
  const [marking, setMarking] = useState<Moment | null>(null);
  const [projector, setProjector] = useState(false);
  const [showsPanel, setShowsPanel] = useState(false);
  const [soundtrack] = useState(() => new Soundtrack());
  const tour = useTour(visit.session, room);
  // The policy and one's own role bear on nearly every control, so they redraw the whole page.
  useSignals(mirror.classroom.changed);

  // These take the whole page, so that the map is not drawn.
  const overview = dialog === "groups" || dialog === "progress" || dialog === "experiments";
  const worksheet = useWorksheet(visit, room, dialog === "progress");
  const showsEvidence = useMemo(() => !overview && openEvidence(room), [overview]);
  const [ready, setReady] = useState<ExperimentForm | null | undefined>(); // The last asked for, or null for the form alone.
  const [changing, setChanging] = useState<SpeciesRow>();
  const [saved, setSaved] = useState(""); // The lesson that was last written here.
  usePolling(() => overview || room.inspector.poll(visit.routes));
  const page = useMemo<PageActions>(
    () => ({
      showHelp: () => setDialog("help"),
      describeMap: () => setDialog("words"),
      addBookmark: () => {
        const reason = mirror.rules.against();
        if (reason) room.link.notices.forbid(reason);
        else setMarking(mirror.playhead);
      },
      setProjector: (on) => {
        room.toolbox.drop();
        setProjector(on);
      },
      projector,
      focusMap: () => document.querySelector<HTMLElement>(".map")?.focus(),
    }),
    [room, projector],
  );
  useLayoutEffect(() => {
    const keyDown = (event: KeyboardEvent) => overview || shortcutRun(event, room, page);
    document.title = `${mirror.welcome.room} · HerdSim`;
    window.addEventListener("keydown", keyDown);
    return () => window.removeEventListener("keydown", keyDown);
  }, [page, overview]);

  useLayoutEffect(() => () => soundtrack.play(false), []);

  const onClose = () => setDialog(null);
  const { lesson, name } = mirror.welcome;
  const onEvidence = (evidence: Evidence) => {
    preferenceWrite("evidence", evidence);
    if (evidence.room === visit.address.room) onClose();
    else visitMove({ ...visit.address, room: evidence.room }, name);
  };
  const onAim = (at: Point) => {
    onClose();
    setTimeout(() => room.aimed.emit(at)); // Once the dialog has handed the focus back.
  };
  const onSaved = (lesson: string) => {
    setSaved(lesson);
    setDialog("loader");
  };
  const experiment = (form: ExperimentForm | null) => {
    setReady(form);
    setDialog("experiments");
  };
  const design = (species?: SpeciesRow) => {
    setChanging(species);
    setDialog("designer");
  };
  if (dialog === "experiments")
    return <ExperimentsPage {...{ visit, room, pictures, onClose }} ready={ready ?? null} />;
  if (dialog === "groups") return <GroupsPage {...{ visit, room, pictures, onClose }} />;
  if (dialog === "progress" && lesson)
    return <ProgressPage {...{ visit, room, lesson, worksheet, onEvidence, onClose }} />;
  const editing = mirror.mayEdit && !projector;
  const observing = showsPanel && !projector;
  return (
    <div class={`room ${editing || observing ? "panelled" : "watching"}`}>
      {!projector && (
        <Header
          {...{ room, showsPanel }}
          onPanel={() => setShowsPanel(!showsPanel)}
          onOpen={setDialog}
          onProjector={() => page.setProjector(true)}
        />
      )}
      {(editing || observing) && (
        <Panel
          key={editing}
          room={room}
          routes={visit.routes}
          measuring={showsEvidence || ready === null}
          onExperiments={() => experiment(null)}
          onDesign={design}
          onFoodWeb={() => setDialog("web")}
        />
      )}
      <main class="stage" aria-label={say("room.world")}>
        <div class="strip">
          <Banners room={room} session={visit.session} />
          {mirror.isTeacher && !projector && <FreezeButton room={room} />}
        </div>
        <Legend room={room} />
        <div class="view">
          <div class="until-focused">
            <Button icon="message" label={say("words.read")} onClick={page.describeMap} />
          </div>
          <MapCanvas room={room} pictures={pictures} />
          <Cursors room={room} />
          <Countdown room={room} />
          <SampleNote room={room} />
          <NoticeList notices={visit.session.notices} />
        </div>
        {projector ? (
          <>
            <Projector
              invite={inviteOf(visit, room)}
              routes={visit.routes}
              room={room}
              onLeave={() => page.setProjector(false)}
            />
            <div class="side">
              <GameCard room={room} projector />
            </div>
          </>
        ) : (
          <>
            <div class="gutter">
              <ZoomControls room={room} />
            </div>
            <div class="side">
              <GameCard room={room} />
              <SteeringCard room={room} />
              {lesson && (
                <LessonCard
                  {...{ visit, room, lesson, worksheet }}
                  onAnswers={() => setDialog("progress")}
                  onExperiment={experiment}
                />
              )}
              <AnimalCard room={room} />
              {editing && <TourCard tour={tour} />}
            </div>
          </>
        )}
      </main>
      {!projector && (
        <MediaBar
          room={room}
          onBookmark={page.addBookmark}
          onHistory={() => setDialog("history")}
        />
      )}

      {dialog === "menu" && (
        <MenuDialog {...{ visit, room, tour, soundtrack, onClose }} onOpen={setDialog} />
      )}
      {dialog === "words" && <MapWords {...{ room, onAim, onClose }} routes={visit.routes} />}
      {dialog === "help" && <HelpDialog {...{ room, onClose }} />}
      {dialog === "invite" && <InviteDialog {...inviteOf(visit, room)} onClose={onClose} />}
      {dialog === "rooms" && (
        <RoomsDialog {...{ visit, room, onClose }} onColleagues={() => setDialog("colleagues")} />
      )}
      {dialog === "colleagues" && <ColleaguesDialog {...{ visit, onClose }} />}
      {dialog === "editor" && <LessonEditor {...{ visit, room, onSaved, onClose }} />}
      {dialog === "code" && <CodeDialog {...{ visit, room, onClose }} />}
      {dialog === "loader" && (
        <Loader {...{ visit, room, onClose }} first={saved} onEdit={() => setDialog("editor")} />
      )}
      {dialog === "designer" && <Designer {...{ room, changing, onClose }} routes={visit.routes} />}
      {dialog === "web" && (
        <FoodWeb {...{ room, onClose }} routes={visit.routes} onChange={design} />
      )}
      {dialog === "history" && <HistoryDialog {...{ room, onClose }} />}
      {marking && <BookmarkPrompt room={room} moment={marking} onClose={() => setMarking(null)} />}
      <BranchQuestion room={room} />
      <WayBackQuestion room={room} />
    </div>
  );
}

/** Reviews the evidence that the teacher was on the way to, if it is in this room. */
function openEvidence({ mirror, playback, lab }: Room): boolean {
  const evidence = preferenceRead("evidence");
  if (evidence?.room !== mirror.welcome.room) return false;
  preferenceWrite("evidence", null);
  const { measure } = evidence;
  const others = lab.choices.charts.filter((it) => it !== measure);
  lab.choose({ charts: [measure, ...others].slice(0, MOST_CHARTS) });
  void playback.review(evidence);
  return true;
}

/** The moment is the one at which the user asked, however long the name takes to type. */
function BookmarkPrompt({
  room,
  moment,
  onClose,
}: {
  room: Room;
  moment: Moment;
  onClose(): void;
}) {
  const { branch, tick, seq } = moment;
  return (
    <NamePrompt
      title={say("question.bookmark_named", { name: clockLabel(tick) })}
      initial=""
      most={room.mirror.welcome.limits.name}
      onName={(name) => room.link.send({ cmd: "bookmark", name, branch, tick, seq })}
      onClose={onClose}
    />
  );
}

function BranchQuestion({ room: { editor, mirror } }: { room: Room }) {
  useSignals(editor.changed);
  if (!editor.question) return null;
  const mover = <bdi>{mirror.mover}</bdi>;
  return (
    <Confirm
      title={say("question.branch_title")}
      text={sayWith("question.branch_help", { name: mover })}
      action={say("question.start_a_branch")}
      onAgree={() => editor.question?.(true)}
      onClose={() => editor.question?.(false)}
    />
  );
}

function WayBackQuestion({ room: { undoing, mirror } }: { room: Room }) {
  useSignals(undoing.changed);
  const branch = mirror.timeline.branches.find(({ id }) => id === undoing.offer?.branch);
  if (!branch) return null;
  const theirs = undoing.offer?.revert;
  return (
    <Confirm
      title={say("question.go_back_title")}
      text={sayWith(theirs ? "question.go_back_theirs" : "question.go_back_mine", {
        branch: <bdi class="name">{branchLabel(branch)}</bdi>,
      })}
      action={say("question.go_back")}
      onAgree={() => undoing.accept()}
      onClose={() => undoing.decline()}
    />
  );
}
