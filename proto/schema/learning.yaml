title: Learning
doc: See [learning](learning.md).
types:
  learner:
    doc: What a choice or a predictor knows.
    fields:
      chosen: text - What `choose` last gave.
      experience: required int - How many outcomes or moves it has to go on.
      odds: required map of float - The chance of each option.
methods:
  inspect:
    result:
      learning: map of learner - The kind's choices and predictors, by name.
events:
  learn:
    doc: An agent has rewarded a choice, or shown a predictor a move.
    fields:
      name: required text - The choice or predictor.
      option: required text - The option that was tried, or the move that was seen.
      reward: float - For a choice, from 0 to 1.
