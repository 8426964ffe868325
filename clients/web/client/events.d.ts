// Written by `make events` from proto/schema. Do not edit.

// prettier-ignore
export interface EventMap {
  /** An agent's tree has gone over to another named branch. */
  branch: {
    type: "branch";
    tick: number;
    agent?: number;
    /** The branch that it left; empty at the start. */
    from?: string;
    /** The innermost running node that has a name, or `idle`. */
    to: string;
    /** The nearest condition that lets that branch run. */
    reason?: string;
  };
  /** An agent has begun or ceased to hold its breath. */
  breath: {
    type: "breath";
    tick: number;
    agent?: number;
    /** A gasp is a noise too. */
    state: string;
  };
  /** An ability that a client's `act` had begun has ended before its time. */
  cancelled: {
    type: "cancelled";
    tick: number;
    agent?: number;
    /** Which. */
    ability: string;
    /** Who asked for it. */
    client: number;
    /** Why, in words for a player. */
    reason: string;
  };
  /** The players have come farther than before. */
  checkpoint: {
    type: "checkpoint";
    tick: number;
    agent?: number;
    /** The checkpoint, counting from 1. */
    number: number;
  };
  /** The cover that an agent was in has been flanked or destroyed. */
  cover_lost: {
    type: "cover_lost";
    tick: number;
    agent?: number;
    /** The cover point. */
    at: [number, number, number];
  };
  /** The agent has been hurt. */
  damage: {
    type: "damage";
    tick: number;
    agent?: number;
    /** By how much. */
    amount: number;
    /** What is left. */
    health: number;
    /** With what. */
    cause: string;
    /** The attacker. */
    by?: number;
  };
  /** The agent has died, or the thing has broken. */
  death: {
    type: "death";
    tick: number;
    agent?: number;
    /** Of what. */
    cause: string;
    /** Its kind. */
    kind: string;
    /** Where. */
    at: [number, number, number];
    /** The killer. */
    by?: number;
  };
  /** An agent has gone. */
  despawn: {
    type: "despawn";
    tick: number;
    agent?: number;
    /** despawned, left, expired or vanished. */
    cause: string;
  };
  /** A stalker has come near a player or into view, or has been gone for 8 seconds. */
  encounter: {
    type: "encounter";
    tick: number;
    agent?: number;
    /** Which. */
    phase: string;
  };
  /** An agent has exploded. */
  explosion: {
    type: "explosion";
    tick: number;
    agent?: number;
    /** The centre. */
    at: [number, number, number];
    /** Where its damage has fallen to nothing. */
    radius: number;
    /** Who is to blame. */
    by?: number;
  };
  /** An agent has been driven out of its hiding place. */
  flushed: {
    type: "flushed";
    tick: number;
    agent?: number;
    /** Who opened it. */
    by?: number;
  };
  /** The agent's blow or shot has met its mark. */
  hit: {
    type: "hit";
    tick: number;
    agent?: number;
    /** Whom it hit. */
    target: number;
    /** The damage that it would do. */
    amount: number;
    /** With what. */
    cause: string;
    /** Where the target is. */
    at: [number, number, number];
    /** False where a game resolves hits, and should call `damage` if it agrees. */
    resolved: boolean;
  };
  /** A directed agent has a new job. */
  job: {
    type: "job";
    tick: number;
    agent?: number;
    /** One of sweep, investigate, roam and ambush, or a task of the kind's own `jobs`. */
    task: string;
    /** An area of the level's fixed partition. */
    area: number;
    /** The standard ones run from 1 (routine) to 3. */
    priority: number;
    /** The middle of that area. */
    at?: [number, number, number];
    /** Why, in words. */
    cause?: string;
  };
  /** One of the agent's expressions has stopped, since `..` made a text that is too long, or that is not among the world's symbols. Its script or action fails. */
  join_failed: {
    type: "join_failed";
    tick: number;
    agent?: number;
    /** Which of those, with the text. */
    reason: string;
    /** Where the join is written, as `file:line`. */
    rule: string;
  };
  /** One of the agent's senses has been stopped. */
  knocked_out: {
    type: "knocked_out";
    tick: number;
    agent?: number;
    /** Which. */
    sense: string;
    /** For how long. */
    seconds: number;
  };
  /** An agent has rewarded a choice, or shown a predictor a move. */
  learn: {
    type: "learn";
    tick: number;
    agent?: number;
    /** The choice or predictor. */
    name: string;
    /** The option that was tried, or the move that was seen. */
    option: string;
    /** For a choice, from 0 to 1. */
    reward?: number;
  };
  /** The agent has set off along a link. */
  link: {
    type: "link";
    tick: number;
    agent?: number;
    /** `jump`, `drop`, `vault`, `ladder` or `lift`. */
    how: string;
    /** Where it starts. */
    from: [number, number, number];
    /** Where it will land. */
    to: [number, number, number];
    /** How long that takes where the server times it. */
    seconds: number;
  };
  /** A client has added, changed or removed a link. */
  link_changed: {
    type: "link_changed";
    tick: number;
    agent?: number;
    /** As it is now. */
    link: Record<string, unknown>;
    /** It is no more. */
    removed: boolean;
  };
  /** A save has replaced the world's state. */
  loaded: {
    type: "loaded";
    tick: number;
    agent?: number;
    /** The tick at which it was saved. */
    saved_at: number;
  };
  /** The agent's message has arrived. */
  message: {
    type: "message";
    tick: number;
    agent?: number;
    /** The message. */
    name: string;
    /** Who heard it. */
    heard: number[];
    /** The place that it names. */
    place?: [number, number, number];
    /** Its subject. */
    about?: number;
    /** Its number. */
    value: number;
  };
  /** The agent's message was dropped, since 1,048,576 were on their way already. */
  message_lost: {
    type: "message_lost";
    tick: number;
    agent?: number;
    /** The message. */
    name: string;
    /** Whom it was for, unless it was a broadcast. */
    addressee?: number;
  };
  /** A noise, other than footsteps. */
  noise: {
    type: "noise";
    tick: number;
    agent?: number;
    /** What it sounds like. */
    name: string;
    /** Where. */
    at: [number, number, number];
    /** How far it carries in the open. */
    radius: number;
    /** Who heard it. */
    heard: number[];
  };
  /** The agent's signal for a subject, other than a living friend, has risen past a threshold. */
  notice: {
    type: "notice";
    tick: number;
    agent?: number;
    /** Whom. */
    subject: number;
    /** By which sense. */
    sense: string;
    /** The threshold. */
    awareness: string;
  };
  /** An order has ended. */
  order_done: {
    type: "order_done";
    tick: number;
    agent?: number;
    /** Its action. */
    action: string;
    /** Whether it succeeded. */
    ok: boolean;
    /** Why not. */
    reason?: string;
  };
  /** An agent has a new plan. One that merely repeats its last is not sent. */
  plan: {
    type: "plan";
    tick: number;
    agent?: number;
    /** The goal that it serves. */
    goal: string;
    /** Its steps, in order. */
    actions: string[];
    /** The sum of their costs. */
    cost?: number;
    /** How the plan before it ended, if that was in the same think. */
    previous?: string;
    /** The step at which the plan before it failed, broke or was outranked. */
    during?: string;
  };
  /** A call that was accepted could not be carried out when its tick came. */
  rejected: {
    type: "rejected";
    tick: number;
    agent?: number;
    /** The call. */
    method: string;
    /** Who made it. */
    client: number;
    /** Why not. */
    reason: string;
    /** For `act`, which ability. */
    ability?: string;
  };
  /** An agent has begun to reload. */
  reloading: {
    type: "reloading";
    tick: number;
    agent?: number;
    /** The weapon's name. */
    weapon: string;
    /** How long it takes. */
    seconds: number;
  };
  /** A machine made 16 transitions in one think and wanted another. It stays where it is, and tries no condition for a second. */
  runaway: {
    type: "runaway";
    tick: number;
    agent?: number;
    /** Its name. */
    machine: string;
    /** The transitions, in order. */
    trail: Record<string, unknown>[];
  };
  /** An agent has begun to say a line. */
  say: {
    type: "say";
    tick: number;
    agent?: number;
    /** The words, with names filled in. */
    line: string;
    /** About how long they take. */
    seconds: number;
    /** Whom they are for. */
    to?: number;
    /** The topic of its `dialogue` that they came from. */
    topic?: string;
  };
  /** A round, or one pellet of it, has been fired. */
  shot: {
    type: "shot";
    tick: number;
    agent?: number;
    /** The weapon's name. */
    weapon: string;
    /** The muzzle. */
    from: [number, number, number];
    /** Where it ended, on a body, on a wall or at its range. */
    to: [number, number, number];
    /** Whom it was meant for. */
    target?: number;
    /** For a weapon such as a flamethrower, the full angle that it covers. */
    cone?: number;
  };
  /** A brain has run the `signal` action. */
  signal: {
    type: "signal";
    tick: number;
    agent?: number;
    /** What has happened. */
    name: string;
    /** A number. */
    value: number;
  };
  /** An agent has come into the world. */
  spawn: {
    type: "spawn";
    tick: number;
    agent?: number;
    /** Its kind. */
    kind: string;
    /** Where. */
    at: [number, number, number];
    /** Its name. */
    name?: string;
    /** The agent that made it. */
    by?: number;
  };
  /** A squad has begun a behaviour. The agent is its leader. */
  squad: {
    type: "squad";
    tick: number;
    agent?: number;
    /** Which, by its name in the kind's file, such as get_to_cover, advance_cover, orderly_advance or search. */
    behaviour: string;
    /** All of them, the leader first. */
    members: number[];
  };
  /** A squad's behaviour has ended. The agent is its leader. */
  squad_end: {
    type: "squad_end";
    tick: number;
    agent?: number;
    /** As in `squad`. */
    behaviour: string;
    /** How. */
    outcome: string;
  };
  /** A squad's members have changed. The agent is its leader. */
  squad_formed: {
    type: "squad_formed";
    tick: number;
    agent?: number;
    /** All of them, the leader first. Each has left any other squad. */
    members: number[];
  };
  /** An agent's squad has given it an order. */
  squad_order: {
    type: "squad_order";
    tick: number;
    agent?: number;
    /** What to do, by its name in the kind's file, such as fire, cover, advance, sweep, watch, hunt or storm. */
    order: string;
    /** Where to go or, for `fire`, what to fire at. */
    at: [number, number, number];
    /** Whom to stay behind. */
    behind?: number;
  };
  /** An agent has told its squad how its order ended. */
  squad_report: {
    type: "squad_report";
    tick: number;
    agent?: number;
    /** As in `squad_order`. */
    order: string;
    /** How. */
    result: string;
  };
  /** The director has sent a stalker backstage, or has it back. */
  stage: {
    type: "stage";
    tick: number;
    agent?: number;
    /** Where. */
    to: string;
    /** Why, in words. */
    cause?: string;
  };
  /** A state machine has made a transition. */
  state: {
    type: "state";
    tick: number;
    agent?: number;
    /** Its name. */
    machine: string;
    /** The innermost state that it left; nil if it was in none. */
    from?: string;
    /** The innermost state that it entered; nil for none, as when the agent dies. */
    to?: string;
    /** The rule's reason, or else its condition. */
    reason: string;
    /** Where that is written, as `file:line`; nil when the agent dies or leaves. */
    rule?: string;
  };
  /** The agent's tags have changed. */
  tags: {
    type: "tags";
    tick: number;
    agent?: number;
    /** Those set. */
    added: string[];
    /** Those cleared. */
    removed: string[];
    /** Whose doing it was. */
    by?: number;
  };
  /** A thing has left an agent's hand. It is an agent itself, and its pose follows its flight. */
  throw: {
    type: "throw";
    tick: number;
    agent?: number;
    /** What was thrown. */
    thing: number;
    /** The weapon's name, if it was one. */
    weapon?: string;
    /** Where the thrower stood. */
    from: [number, number, number];
    /** Where it will land. */
    to: [number, number, number];
    /** Until it does. */
    seconds: number;
  };
  /** An agent's turn with a token has begun or ended. */
  token: {
    type: "token";
    tick: number;
    agent?: number;
    /** The token. */
    name: string;
    /** Whether it has it now. */
    held: boolean;
    /** When it is taken, whom it is attached to. */
    target?: number;
    /** Why the turn ended. */
    cause?: string;
  };
  /** An agent's motion tracker has beeped. */
  tracker: {
    type: "tracker";
    tick: number;
    agent?: number;
    /** Each movement in range, nearest first. */
    blips: [number, number, number][];
  };
  /** One of an agent's branches has opened. */
  unlock: {
    type: "unlock";
    tick: number;
    agent?: number;
    /** Its name. */
    branch: string;
    /** What opened it. */
    cause: string;
  };
  /** The agent cannot get to its goal, and stands at the nearest point that it can. */
  unreachable: {
    type: "unreachable";
    tick: number;
    agent?: number;
    /** Where it wanted to go. */
    goal: [number, number, number];
    /** Where it stands. */
    at: [number, number, number];
  };
  /** The agent has used a thing. */
  use: {
    type: "use";
    tick: number;
    agent?: number;
    /** Which. */
    thing: number;
  };
  /** An agent has climbed into the vents or dropped out. */
  vent: {
    type: "vent";
    tick: number;
    agent?: number;
    /** Which. */
    way: string;
    /** The vent. */
    opening?: number;
    /** Where. */
    at?: [number, number, number];
  };
}

export type MenaceEvent = EventMap[keyof EventMap];
