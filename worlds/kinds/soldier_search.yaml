# How soldiers hunt for an enemy whom they have lost: by the map that their side shares of where he
# could have got to. After a noise or a body there is nobody to map, and they search room by room.
abstract: true
params:
  thorough: 0.98    # the share of the map that they rule out before they give up
memory: {seconds: 60}
# Only those who choose their own way take a part of the map. One who follows would never get to his.
search:
  for: "order == 'hunt' or (trail and not order) ? enemy : none"
  speed: 3

squad:
  behaviours:
    search:
      unless: enemy and distance(enemy, squad.goal) < 6
    # In pairs, each with its own part of the map.
    hunt:
      when: squad.alarm and enemy and distance(enemy, squad.goal) < 6
      interrupt: squad.threat or squad.alarm_moved
      timeout: 75
      tell: all_clear
      steps:
        comb:
          teams: 2
          until: order == 'hunt' and (not enemy or 0 < search.left < 1 - thorough)
          roles:
            tracker: {when: enemy, score: health, count: 1, least: 1, order: hunt}
            watcher: {order: watch, behind: tracker, look: "squad.rank % 2 ? 40 : -40", support: true}
    # So that noises cannot draw them off one by one. The first is left to look in his own way.
    escort:
      when: clue
      unless: &worse squad.alarm or squad.threat
      interrupt: *worse
      timeout: 40
      steps:
        look:
          roles:
            scout: {when: clue, score: -distance(clue), count: 1, least: 1, order: check, at: clue, done: not clue}
            second: {when: not clue, count: 1, least: 1, order: watch, behind: scout, look: 30, support: true}

blackboard:
  hunting: false    # alone, by the map

machines:
  patience:
    repeat: true
    execute:
      if: hunting and (not enemy or 0 < search.left < 1 - thorough)
      then: [{set: hunting = false}, {send: {name: all_clear, to: self}}]

planner:
  goals:
    search:
      exit: [{set: hunting = false}]
  actions:
    hunt_alone:
      needs: {way_clear: true}
      gives: {searched: true}
      cost: 0.5
      check: enemy and distance(enemy, trail) < 6
      do:
        - set: hunting = true
        - go_to: {to: "search.likelihood(trail) > 0.3 or not search.next ? trail : at", gait: run, within: 2,
                  near_enough: true, doors: stop, windows: time < rash_until}
        - search
    lead_the_hunt:
      gives: {obeyed: true}
      check: order == 'hunt' and enemy
      while: order == 'hunt'
      do: search

dialogue:
  topics:
    order_hunt:
      when: not enemy.visible
      priority: 4
      again: 6
      reply: answer
      lines: ["{to}, find him.", "Track him down, {to}."]
    order_watch:
      priority: 3
      again: 20
      reply: answer
      lines: ["Nobody goes alone. {to}, you're second.", "Pair up, {to}."]
