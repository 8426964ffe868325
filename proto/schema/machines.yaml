title: State machines
doc: See [state machines](state-machines.md).
types:
  transition:
    doc: One link of a chain of transitions.
    fields:
      to: required text - The state that it led to.
      reason: required text - Why.
      rule: required text - Where it is written, as `file:line`.
methods:
  set_state:
    role: game
    agent: required
    doc: >-
      Puts one of an agent's machines in a state, through the usual exits and enters. It is meant
      for outer states (an order, a class, a curse), but any state can be set.
    args:
      state: required text - The state's name.
      machine: text - Needed only if two machines have a state of that name.
      seconds: {type: float, min: 0, max: 1000000, doc: "Clears the state after this long, unless it is 0."}
  clear_state:
    role: game
    agent: required
    doc: >-
      Takes an agent out of a state, if it is in it. The machine goes back to its start, which for
      an outer machine is usually no state. With neither argument, clears every outer machine.
    args:
      state: text - The state to leave.
      machine: text - Its machine; or, alone, the machine to clear whatever its state.
events:
  state:
    doc: A state machine has made a transition.
    fields:
      machine: required text - Its name.
      from: text - The innermost state that it left; nil if it was in none.
      to: text - The innermost state that it entered; nil for none, as when the agent dies.
      reason: required text - The rule's reason, or else its condition.
      rule: text - Where that is written, as `file:line`; nil when the agent dies or leaves.
  runaway:
    doc: >-
      A machine made 16 transitions in one think and wanted another. It stays where it is, and
      tries no condition for a second.
    fields:
      machine: required text - Its name.
      trail: required list of transition - The transitions, in order.
