# What squads do. Every kind that has `squad` has these behaviours, and can change or add to them.
# Each is a list of steps, and each step deals out roles. A behaviour's own conditions hold if they
# hold for any member. docs/squads.md is the manual.
abstract: true
squad:
  behaviours:
    # One fires from cover, and once he has begun, up to half move forward.
    advance_cover:
      when: squad.threat
      interrupt: not squad.threat or (cover.lost_age < squad.time and not in_cover)
      timeout: 12
      steps:
        open_fire:
          roles:
            gunner:
              when: in_cover and cover.can_fire and ammo > 0
              score: ammo_share - suppression / 2
              count: 1
              least: 1
              order: fire
              at: squad.threat
              follows: true
              support: true
            # With no order, this only makes sure that there will be someone to send.
            could_advance: {when: squad.fit, cover: forward, least: 1}
          until: order == 'fire' and last_shot.age < squad.time
          timeout: 3
        move_up:
          roles:
            movers:
              when: squad.fit
              score: distance(squad.threat)
              count: ceil(squad.size / 2)
              order: advance
              cover: forward
              done: in_cover
              failed: not cover

    get_to_cover:
      when: squad.threat
      urgent: squad.surprised or (cover.lost_age < squad.time and not in_cover)
      interrupt: not squad.threat
      timeout: 8
      steps:
        scatter:
          roles:
            gunner:
              when: "ammo > 0 and (in_cover ? cover.can_fire : clear_shot(squad.threat))"
              score: 2 * in_cover + ammo_share - suppression / 2
              count: 1
              order: fire
              at: squad.threat
              follows: true
              support: true
            exposed:
              when: not in_cover and squad.in_reach
              least: 1
              order: cover
              cover: near
              done: in_cover
              failed: not cover

    # In file, behind whoever has least far to go. Near the goal, the search takes over.
    orderly_advance:
      when: squad.alarm and not squad.tried(orderly_advance)
      unless: "(reachable(squad.goal) ? path_length(squad.goal) : distance(squad.goal)) < 12"
      interrupt: squad.threat or squad.alarm_moved
      timeout: 45
      pause: 0
      steps:
        march:
          roles:
            point:
              score: &nearest "reachable(squad.goal) ? -path_length(squad.goal) : -distance(squad.goal)"
              count: 1
              order: lead
              at: squad.goal
              done: distance(order.at) < 5 and clear(order.at)
            file: {score: *nearest, count: squad.size - 2, order: follow, behind: previous, support: true}
            tail: {order: rear, behind: previous, look: 180, support: true}

    # In pairs, room by room. When a room is done, the man who watched goes into the next.
    search:
      when: squad.alarm
      interrupt: squad.threat or squad.alarm_moved
      timeout: 75
      tell: all_clear
      steps:
        sweep:
          teams: 2
          repeat: true
          roles:
            sweeper:
              score: "order.last == 'sweep' ? -1e6 : -distance(squad.goal)"
              count: 1
              least: 1
              order: sweep
              room: true
            watcher: {order: watch, behind: sweeper, look: "squad.rank % 2 ? 30 : -30", support: true}
