title: Spots, tokens, searches and the day
types:
  spot_candidate:
    doc: One of the points that a spot has judged.
    fields:
      at: required point - Where it is.
      score: float - What it scored, unless it was ruled out.
      partial: bool - It was beaten before its dear costs were counted, so it could score no more than that.
      ruled_out: text - What ruled it out, in words.
  spot_judgement:
    doc: A spot, judged as things stand.
    fields:
      name: required text - The spot's name or, for cover, the wish.
      at: point - The winner, if any point passes.
      steps: required int - The work that it took.
      candidates: required list of spot_candidate - Every point.
methods:
  inspect:
    result:
      spots: list of spot_judgement - The spots that it has asked for in the last 30 seconds, and those behind its cover or its flight.
      tokens: list of map - Each of its tokens, with `name`, `held`, `wanted` and any `slot`.
      search: map - While it searches, its goal `at`, the map's spacing `cell`, and its `points`, each [x, y, z, chance].
  set_hour:
    role: game
    doc: Sets the clock of the day, forwards or back by 12 hours at most.
    args:
      hour: {type: required float, min: 0, max: 24, doc: The time of day.}
events:
  token:
    doc: An agent's turn with a token has begun or ended.
    fields:
      name: required text - The token.
      held: required bool - Whether it has it now.
      target: id - When it is taken, whom it is attached to.
      cause: {type: text, choices: [given, unwanted, timed_out, interrupted, gone], doc: Why the turn ended.}
