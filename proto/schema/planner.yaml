title: The planner
doc: Agents whose kind has a `planner` choose a goal, and search for the cheapest plan that meets it.
events:
  plan:
    doc: An agent has a new plan. One that merely repeats its last is not sent.
    fields:
      goal: required text - The goal that it serves.
      actions: required list of text - Its steps, in order.
      cost: float - The sum of their costs.
      previous:
        type: text
        choices: [done, failed, broken, outranked]
        doc: How the plan before it ended, if that was in the same think.
      during: text - The step at which the plan before it failed, broke or was outranked.
