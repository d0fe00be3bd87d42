// This module makes the sounds of guns and engines with Web Audio. There are none until the player asks for them.

const CHOICE = "immelmann.sound";
const VOLUME = 0.3;
const ROUNDS = 7;
const SECONDS_A_ROUND = 0.075;

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer} */
let hiss;
/** @type {Set<AudioScheduledSourceNode>} */
const sounding = new Set();

const isOn = () => localStorage.getItem(CHOICE) === "on";

/** A browser lets a page make sound only after a tap or a key, so this is called on each of them. */
async function wake() {
  if (!isOn()) return;
  if (!audio) {
    audio = new AudioContext();
    hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    hiss.getChannelData(0).set(Array.from({ length: audio.sampleRate }, () => 2 * Math.random() - 1));
  }
  if (audio.state !== "running") await audio.resume();
}

/** @param {HTMLInputElement} box shows and keeps the player's choice. */
export function switchSoundWith(box) {
  box.checked = isOn();
  box.onchange = async () => {
    localStorage.setItem(CHOICE, box.checked ? "on" : "off");
    silence();
    await wake();
    guns();
  };
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });
}

/** Return the context if sound may be made now. A suspended one would keep each sound, and play them all later. */
const speaker = () => (isOn() && audio?.state === "running" && !document.hidden ? audio : undefined);

/**
 * Play a source through a low-pass filter. It is at its loudest after `rise` seconds, and then dies away.
 * @param {AudioContext} context
 * @param {AudioScheduledSourceNode} source
 * @param {{delay?: number, seconds: number, rise?: number, cutoff: number, loudness: number}} shape
 */
function play(context, source, { delay = 0, seconds, rise = 0.003, cutoff, loudness }) {
  const [filter, gain, start] = [context.createBiquadFilter(), context.createGain(), context.currentTime + delay];
  filter.frequency.value = cutoff;
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(loudness * VOLUME, start + rise);
  gain.gain.exponentialRampToValueAtTime(0.002, start + seconds);
  source.connect(filter).connect(gain).connect(context.destination);
  source.onended = () => sounding.delete(source);
  sounding.add(source);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {Parameters<typeof play>[2]} shape */
function noise(shape) {
  const context = speaker();
  if (!context) return;
  const source = context.createBufferSource();
  source.buffer = hiss;
  play(context, source, shape);
}

/**
 * @param {number} from is the pitch at the start, in hertz.
 * @param {number} to
 * @param {Parameters<typeof play>[2]} shape
 */
function drone(from, to, shape) {
  const context = speaker();
  if (!context) return;
  // Two tones that are a little apart beat against each other, as an engine and its propeller do.
  for (const apart of [1, 1.13]) {
    const source = context.createOscillator();
    source.type = "sawtooth";
    source.frequency.setValueAtTime(from * apart, context.currentTime);
    source.frequency.linearRampToValueAtTime(to * apart, context.currentTime + shape.seconds);
    play(context, source, shape);
  }
}

/**
 * @param {number} seconds
 * @param {number} rise is the height gained. An engine labours in a climb, and races in a dive.
 */
export function engine(seconds, rise) {
  drone(78, 78 - 20 * Math.sign(rise), { seconds: seconds + 0.5, rise: seconds * 0.6, cutoff: 600, loudness: 0.4 });
}

export function guns() {
  for (let round = 0; round < ROUNDS; round++)
    noise({ delay: round * SECONDS_A_ROUND, seconds: 0.09, cutoff: 1900, loudness: 1 });
}

export const thud = () => noise({ seconds: 0.35, cutoff: 380, loudness: 2.5 });

/** @param {number} seconds is the time from the start of the fall to the ground. */
export function crash(seconds) {
  drone(110, 340, { seconds: seconds + 0.2, rise: seconds * 0.85, cutoff: 1400, loudness: 0.3 });
  noise({ delay: seconds, seconds: 0.95, cutoff: 260, loudness: 3 });
}

/** Sound the greatest of several events, for a player who has them all at once and with no animation. */
export function soundOnce(/** @type {GameEvent[]} */ events) {
  const has = (/** @type {string} */ wanted) => events.some(({ kind }) => kind === wanted);
  if (has("shot") || has("strafe")) guns();
  else if (has("move")) engine(0.8, 0);
  if (has("down")) crash(1.2);
}

export function silence() {
  for (const source of sounding) source.stop();
  sounding.clear();
}
