# What guards say. They take turns, and a line is said only if its `when` holds at that moment.
abstract: true
dialogue:
  repeat: 6
  topics:
    suspicious:
      when: not intruder and not hunted
      again: 4
      lines:
        - {line: "Huh? Who's there?", when: glimpse and glimpse.age < 2}
        - {line: "Huh? What was that?", when: not glimpse or glimpse.age >= 2}
    all_well: {when: not glimpse and not hunted, lines: ["Must have been nothing."]}
    overdue: {when: not intruder, priority: 4, lines: ["He hasn't reported back. Everyone, with me!"]}
    man_down: {priority: 6, lines: ["Man down! Search the area!"]}
    gunfire: {priority: 5, again: 20, lines: ["Shots fired!"]}
    intruder: {when: intruder, priority: 7, lines: ["Intruder!"]}
    take_cover:
      when: thwarted
      priority: 5
      again: 12
      lines:
        - {line: "I can't get at him! I need help here!", when: cut_off}
        - {line: "He's shooting! Get out of sight!", when: not cut_off and time - shot_at < 4}
        - {line: "He's got a gun. Nobody goes in alone.", when: not cut_off and time - shot_at >= 4}
    rush: {when: time < rush_until, priority: 8, again: 5, expires: 1, lines: ["Now! Rush him!", "Take him!"]}
    stun_out: {priority: 9, again: 1, expires: 0.6, lines: ["Stun out!", "Cover your eyes!"]}
    won: {when: not intruder, priority: 3, lines: ["That's the end of that."]}
    gave_up: {when: not glimpse, lines: ["No sign of anyone. Back to it."]}
