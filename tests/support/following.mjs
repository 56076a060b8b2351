// Does what the words on a card say, and nothing else, so that a hint or a step that leaves
// something out fails. Each client's test supplies the `hands`:
//
//   tab(name), tool(name), press(name), choose(name), flip(name), set(slider, value),
//   click(point), drag(point, point), scrub(share), seesTick(tick), seesChart(measure's label),
//   node(label) in the food web, agree(button) to a question, watchRun() of a step's experiment,
//   hint() for {place, text}, seesDone(), and step(number) for the lesson card's
//   {text, teachers, count} once it shows that step
import assert from "node:assert/strict";
import { teacher } from "./client.mjs";
import { until } from "./programs.mjs";
import { fenceLength, worldOf } from "./scenes.mjs";

const VERBS =
  /\b(under [A-Z]|pick [A-Z]|(press|set|click|drag|choose|rewind|play|paint|erase|spawn|switch|raise|bring|try) (?!Size|at \d))/i;
const PLACES = [0.3, 0.45, 0.6].map((share) => [share, share]);

// Each row: a phrase, what the policy must allow for it, and what is done on reading it.
const PHRASES = [
  [/lets you pick a terrain|With Slope drag at 0|under Behaviour,(?= and)/, [], () => {}],
  [/(?:Open|In) the Food web(?:, under Animals)?/, [], (it) => it.openFoodWeb()],
  [/and then Table/, [], ({ hands }) => hands.choose("Table")],
  [/pick the wolf, and remove it/, ["species"], (it) => it.remove("Wolf")],
  [/Pick each species, and press Change/, ["species"], (it) => it.readDesigns("Rabbit", "Deer")],
  [/pick the deer and press Change/, ["species"], (it) => it.openDesign("Deer")],
  [/Let it live on sand, and Save/, ["species"], (it) => it.moveToSand("deer")],
  [/Choose where your animal lives/, ["species"], ({ hands }) => hands.choose("Snow")],
  [
    /Press Make it, set Spawn Size to (\d+), and click the map/,
    ["species", "spawn"],
    (it, count) => it.makeAndSpawn(+count),
  ],
  [/[Rr]un until \d+:\d+/, ["time"], (it) => it.run(60)],
  [/drag across the short route/, ["fences"], (it) => it.fenceOff([220, 350], [220, 390])],
  [/set Gate width to (\d+), and click the gate/, ["fences"], (it, width) => it.widenGate(+width)],
  [/Choose (120 sheep|Fenced plots|Strays)/, ["time"], ({ hands }, setup) => hands.choose(setup)],
  [/[Pp]ress Again/, ["time"], (it) => it.again()],
  [/[Pp]ress Start/, ["time"], (it) => it.playRound()],
  [/Set My animals to the number/, [], (it) => it.enterWith(4)],
  [/switch on (Colour the animals by it)/, [], ({ hands }, label) => hands.flip(label)],
  [
    /Under Behaviour, choose Fox, and bring Appetite down to 0/,
    ["parameters"],
    (it) => it.tameFoxes(),
  ],
  [/pick Snow, press Fill, and click the map/, ["ground", "fill"], (it) => it.fillWithSnow()],
  [/pick Infect, and click a sheep|infect a sheep as before/, ["disease"], (it) => it.infect()],
  [/pick Select, and click one that had it. Press Go back to then/, [], (it) => it.trace()],
  [/Press (Go live)/, [], ({ hands }, name) => hands.press(name)],
  [/bring Transmission down to ([\d.]+\d)/, ["parameters"], (it, value) => it.slowDisease(+value)],
  [
    /set Share to vaccinate to (\d+), and press Vaccinate that share/,
    ["disease"],
    (it, percent) => it.vaccinate(+percent),
  ],
  [/Run the experiment.*click a dot/, ["experiments"], ({ hands }) => hands.watchRun()],
  [/Under ([A-Z]\w+)/, [], ({ hands }, tab) => hands.tab(tab)],
  [/pick ([A-Z]\w+)/, [], ({ hands }, tool) => hands.tool(tool)],
  [/choose ([A-Z]\w+)/, [], ({ hands }, option) => hands.choose(option)],
  [/[Pp]ress (Zoom in|Place waypoint|[A-Z]\w+)/, [], (it, name) => it.press(name)],
  [/set Spawn Size to (\d+)/, [], ({ hands }, count) => hands.set("Spawn Size", +count)],
  [/click the map in three places/, [], (it) => it.clickAt(...PLACES)],
  [/click the map/, [], (it) => it.clickAt([0.8, 0.2])],
  [/click an animal/, [], (it) => it.clickAnimal()],
  [/drag across/, [], (it) => it.dragAcross(0.85)],
  [/Drag the playhead back/, ["time"], (it) => it.scrubBack()],
  [/Rewind(?: to the start)?/, ["time"], (it) => it.rewind()],
  [/[Pp]lay at four times the speed/, ["time"], (it) => it.play("Forward ×4")],
  [/[Pp]lay (?:for|again)|do it all again/, ["time"], (it) => it.play("Play")],
  [
    /[Ss]et (?:the \w+'s? )?([A-Z][a-z ]+?) to (\d+)/,
    ["parameters"],
    (it, label, value) => it.set(label, () => +value),
  ],
  [
    /do the same with ([A-Z][a-z ]+?) at (\d+)/,
    ["time", "parameters"],
    (it, label, value) => it.tryOut(label, +value),
  ],
  [
    /Raise the \w+'s ([A-Z]\w+) by ([\d.]+\d)/,
    ["parameters"],
    (it, label, by) => it.set(label, (old) => old + +by),
  ],
  [/Bring (\w+) back down/, ["parameters"], (it, label) => it.set(label, () => 0)],
  [
    /try other values of the \w+'s ([A-Z][a-z ]+)/,
    ["time", "parameters"],
    (it, label) => it.tryOut(label, 0.1),
  ],
  [/switch (\w+) off/, ["parameters"], (it, label) => it.switchOff(label)],
  [/Paint grass over the ice/, ["ground"], (it) => it.paintGrass()],
  [/erase the (herd|fox)/, ["erase"], (it, who) => it.erase(who === "herd" ? "sheep" : who)],
  [/spawn (\d+) sheep/, ["spawn"], (it, count) => it.spawnSheep(+count)],
];

/** The deeds that a text asks for, in order. Fails if it seems to ask for anything else. */
export function deedsIn(text) {
  const deeds = [];
  let rest = text;
  for (const [phrase, needs, act] of PHRASES)
    rest = rest.replace(new RegExp(phrase, "g"), (words, ...more) => {
      const [, at] = more.splice(-2).reverse();
      deeds.push({ at, needs, act: (reader) => act(reader, ...more) });
      return " ".repeat(words.length);
    });
  assert.doesNotMatch(rest, VERBS, `something in "${text}" is not understood`);
  return deeds.sort((a, b) => a.at - b.at);
}

/** Each step of the lesson's card in turn. */
async function* stepsOn(hands) {
  for (let number = 1; ; number++) {
    const step = await hands.step(number);
    yield step;
    if (number === step.count) return;
    await hands.press("Next step");
  }
}

/** Someone at a client, beside a script that runs the clock so that nobody waits. */
export class Reader {
  static async of(test, server, room, hands) {
    const clock = await teacher(server, { room });
    test.after(() => clock.close());
    const state = () => server.state({ room });
    return Object.assign(new Reader(), { hands, clock, state, start: await state() });
  }

  async follow(text) {
    for (const { act } of deedsIn(text)) await act(this);
    await this.closeDialog();
  }

  async closeDialog() {
    if (this.inDialog) await this.hands.press("Close");
    this.inDialog = false;
  }

  async openFoodWeb() {
    await this.hands.tab("Animals");
    await this.hands.press("Food web");
    this.inDialog = true;
  }

  async remove(label) {
    await this.hands.node(label);
    await this.hands.press("Remove");
    await this.hands.agree("Remove");
    await this.when(({ species }) => !species[label.toLowerCase()]);
    await this.hands.node("Sheep"); // The dialog has now settled at its new size.
  }

  async openDesign(label) {
    await this.hands.node(label);
    await this.hands.press("Change");
  }

  async readDesigns(...labels) {
    for (const label of labels) {
      if (!this.inDialog) await this.openFoodWeb();
      await this.openDesign(label);
      await this.hands.choose("Grass");
      await this.closeDialog();
    }
  }

  async moveToSand(species) {
    await this.hands.choose("Sand");
    await this.hands.press("Save");
    this.inDialog = false;
    await this.when(({ habitats }) => habitats[species].sand.food > 0);
  }

  async makeAndSpawn(count) {
    await this.hands.press("Make it");
    await this.hands.set("Spawn Size", count);
    await this.clickAt([0.6, 0.3]);
    await this.when(({ animals }) => animals.length === this.start.animals.length + count);
  }

  /** From the offer to the end. Resolves to the texts of the hints. */
  async takeTour() {
    const texts = [];
    await this.hands.press("Take the tour");
    for (let number = 1, count = 1; number <= count; number++) {
      const { place, text } = await until(`hint ${number}`, async () => {
        const hint = await this.hands.hint();
        return hint.place?.startsWith(`${number} of `) && hint;
      });
      assert.doesNotMatch(place, /Done/);
      count = Number(place.split(" ")[2]);
      texts.push(text);
      await this.follow(text);
      if (!text.includes("Or stay here")) await this.hands.seesDone();
      await this.hands.press(number < count ? "Next" : "Finish");
    }
    return texts;
  }

  /** Does each step that is not marked as the teacher's, and looks up each measure that it names. */
  async takeLesson(measures) {
    for await (const { text, teachers } of stepsOn(this.hands)) {
      if (!teachers) await this.follow(text);
      const named = measures.filter(({ label }) => new RegExp(`[a-z] ${label}\\b`).test(text));
      for (const { label } of named) await this.hands.seesChart(label);
    }
  }

  when(passes) {
    return until(`a state where ${passes}`, async () => {
      const state = await this.state();
      return passes(state) && state;
    });
  }

  async run(ticks) {
    await this.closeDialog();
    const { tick } = await this.clock.do({ cmd: "pause" }, { cmd: "step", ticks });
    await this.hands.seesTick(tick);
  }

  async press(name) {
    if (name === "Clear") await this.when(({ waypoints }) => waypoints.sheep);
    await this.hands.press(name);
  }

  async clickAt(...places) {
    for (const place of places) await this.hands.click(place.map((it) => it * this.start.size));
  }

  /** One in the middle, which stays in view when zoomed in. It takes a moment to be drawn. */
  async clickAnimal() {
    const [x, y] = [this.start.size / 2, this.start.size / 2];
    await this.clock.do({ cmd: "pause" }, { cmd: "spawn", species: "elephant", x, y });
    await this.run(1);
    await until("a selection", async () => {
      await this.hands.click([x, y]);
      return (await this.hands.hint()).place.includes("Done");
    });
  }

  dragAcross(down) {
    const { size } = this.start;
    return this.hands.drag([0.2 * size, down * size], [0.8 * size, down * size]);
  }

  async scrubBack() {
    await this.run(90);
    await this.hands.scrub(0.9);
    await this.when(({ tick, head }) => tick < head);
  }

  /** Whatever was changed at 0:00, this must be the lesson as it began. */
  async rewind() {
    await this.hands.scrub(0);
    const { hash } = this.start;
    const state = await this.when((state) => state.hash === hash);
    assert.deepEqual(worldOf(state), worldOf(this.start));
    await this.hands.seesTick(0);
  }

  async play(button) {
    await this.hands.press(button);
    await this.when(({ paused }) => !paused);
    await this.run(60);
  }

  /** Of the first species in the world, which Behaviour must open on. */
  async set(label, change) {
    const { name } = this.clock.welcome.tables.params.find((row) => row.label === label);
    const { animals, params } = await this.state();
    const { species } = animals[0];
    const value = Number(change(params[species][name]).toFixed(3));
    await this.hands.tab("Behaviour");
    await this.hands.set(label, value);
    await this.when((state) => Math.abs(state.params[species][name] - value) < 1e-4);
  }

  async tryOut(label, value) {
    await this.set(label, () => value);
    await this.play("Play");
  }

  async switchOff(label) {
    await this.hands.tab("Behaviour");
    await this.hands.flip(label);
    await this.when((state) => !state[label.toLowerCase()]);
  }

  async paintGrass() {
    const { grass } = (await this.state()).biomes;
    await this.hands.tab("Terrain");
    await this.hands.tool("Grass");
    for (const down of [0.25, 0.75]) await this.dragAcross(down);
    await this.when(({ biomes }) => biomes.grass > grass);
  }

  async erase(species) {
    const find = ({ animals }) => animals.find((it) => it.species === species);
    await this.hands.tool("Eraser");
    for (let animal = find(await this.state()); animal; ) {
      const { id, x, y } = animal;
      await this.hands.click([x, y]);
      animal = find(await this.when(({ animals }) => animals.every((it) => it.id !== id)));
    }
  }

  async enterWith(count) {
    await this.hands.set("My animals", count);
    await this.when(({ players }) => players[0]?.entry === count);
  }

  /** The script cuts the countdown short, and runs the round to its end. */
  async playRound() {
    await this.hands.press("Start");
    await this.when(({ animals }) => animals.some((it) => it.owner));
    await this.clock.send({ cmd: "step", ticks: 30 * 3600 });
    await this.hands.sees(/wins!|It is a draw|The round is over/);
  }

  async again() {
    const { number } = await this.clock.sees("game");
    await this.hands.press("Again");
    await this.hands.sees(new RegExp(`^Round ${number + 1}`));
  }

  async fenceOff(from, to) {
    await this.hands.drag(from, to);
    await this.when(({ fences }) => fences.length > this.start.fences.length);
  }

  async widenGate(width) {
    await this.hands.set("Gate width", width);
    await this.hands.click([240, 256]);
    await this.when((state) => Math.abs(fenceLength(state) - (720 - width)) < 0.5);
  }

  async fillWithSnow() {
    await this.hands.tool("Snow");
    await this.hands.press("Fill");
    await this.clickAt(PLACES[0]);
    await this.when(({ biomes }) => biomes.rock === 0);
  }

  async infect() {
    await this.hands.tab("Animals");
    await this.hands.tool("Infect");
    await this.clickAt(PLACES[0]);
    await this.when(({ animals }) => animals.some(({ health }) => health === "sick"));
  }

  /** The run was cut short, so this may be the first case itself. */
  async trace() {
    const { x, y } = (await this.state()).animals.find(({ health }) => health === "sick");
    await this.hands.tool("Select");
    await this.hands.click([x, y - 4]);
    await this.hands.press("Go back to then");
  }

  async tameFoxes() {
    await this.hands.tab("Behaviour");
    await this.hands.choose("Fox");
    await this.hands.set("Appetite", 0);
    await this.when(({ params }) => params.fox.appetite === 0);
  }

  async slowDisease(transmission) {
    await this.hands.set("Transmission", transmission);
    await this.when(({ disease }) => disease.transmission === transmission);
  }

  async vaccinate(percent) {
    await this.hands.set("Share to vaccinate", percent);
    await this.hands.press("Vaccinate that share");
    const immune = ({ animals }) => animals.filter(({ health }) => health === "immune").length;
    await this.when((state) => 100 * immune(state) === percent * state.animals.length);
  }

  async spawnSheep(count) {
    await this.hands.tab("Animals");
    await this.hands.tool("Sheep");
    await this.hands.set("Spawn Size", count);
    await this.clickAt(PLACES[0]);
    await this.when(({ animals }) => animals.length === count);
  }
}

/** The tests that each client must pass. `enter(test, server, room, key)` resolves to its hands. */
export function testCards(test, serverFor, enter) {
  test("each hint of the tour, done as it is written, reaches Done", async (t) => {
    const server = await serverFor(t, { scenario: { terrain: "hills" } });
    const hands = await enter(t, server, "main", server.teacherKey);
    const reader = await Reader.of(t, server, "main", hands);
    assert.equal((await reader.takeTour()).length, 11);
  });

  test("under Lesson rules, the tour asks a student only for what they may do", async (t) => {
    const server = await serverFor(t, { scenario: { terrain: "hills" } });
    await (await teacher(server)).do({ cmd: "policy", preset: "lesson" });
    const hands = await enter(t, server, "main", server.joinCode);
    const texts = await (await Reader.of(t, server, "main", hands)).takeTour();
    assert.ok(texts.length >= 4, `${texts}`);
    assert.doesNotMatch(`${texts}`, /playhead|Behaviour/);
  });

  test("each lesson can be done as it is written", async (t) => {
    const server = await serverFor(t, { scenario: {} });
    const key = server.teacherKey;
    const { lessons } = await (await server.fetch("/lessons")).json();
    const { measures } = await (await server.fetch("/r/main/measures?all=true")).json();
    for (const { name, steps, needs } of lessons)
      await t.test(name, async (t) => {
        for (const [i, step] of steps.entries())
          for (const need of deedsIn(step).flatMap((deed) => deed.needs))
            assert.ok(needs[i].includes(need), `"${step}" needs ${need}`);
        await server.fetch("/rooms", { key, json: { name, lesson: name, preset: "sandbox" } });
        const hands = await enter(t, server, name, key);
        await (await Reader.of(t, server, name, hands)).takeLesson(measures);
      });
  });

  test("under Lesson rules, a step that a student may not do is marked as the teacher's", async (t) => {
    const server = await serverFor(t, { scenario: {} });
    const json = { name: "few", lesson: "informed-few", preset: "lesson" };
    const made = await (await server.fetch("/rooms", { key: server.teacherKey, json })).json();
    const marks = [];
    for await (const { teachers } of stepsOn(await enter(t, server, "few", made.join_code)))
      marks.push(teachers);
    assert.deepEqual(marks, [false, true, true, true, false, false]);
  });
}
