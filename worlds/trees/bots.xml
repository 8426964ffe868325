<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Quiet">
  <!-- Creeps from place to place, watches its tracker, and hides or backs off from a stalker. -->
  <BehaviorTree ID="Quiet">
    <ReactiveSequence>
      <SubTree ID="Breathe"/>
      <Track on="{not is(hidden) and distance(danger) > 7 and distance(tracker.blip) > 7}"/>
      <Script _skipIf="not danger or danger.age > 1 or distance(danger) > 13" code="fear = danger.at; fear_time = time"/>
      <Script _skipIf="distance(tracker.blip) > 9" code="fear = tracker.blip; fear_time = time"/>
      <Tag tag="crouching"/>
      <ReactiveFallback>
        <SubTree ID="Defend"/>
        <ReactiveSequence name="take_cover">
          <ScriptCondition code="time - fear_time &lt; (is(hidden) ? 7 : 3)"/>
          <Fallback>
            <Sequence name="hide">
              <ScriptCondition code="spot := nearest_free(hiding_place); distance(spot) &lt; min(5, distance(fear) - 2) and clear(spot)"/>
              <Ability name="hide" target="{spot}"/>
            </Sequence>
            <Flee name="back_off" from="{fear}" distance="12" gait="sneak"/>
            <Wait name="freeze" seconds="1"/>
          </Fallback>
        </ReactiveSequence>
        <SubTree ID="Explore" pace="sneak"/>
      </ReactiveFallback>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- Runs everywhere with its torch on, and throws a noisemaker now and then. -->
  <BehaviorTree ID="Loud">
    <ReactiveSequence>
      <Tag tag="torch"/>
      <ReactiveFallback>
        <SubTree ID="Defend"/>
        <Sequence name="bolt">
          <ScriptCondition code="danger.visible and distance(danger) &lt; 12"/>
          <Flee from="{danger}" distance="16" gait="run"/>
        </Sequence>
        <Sequence>
          <SubTree ID="Explore" pace="run"/>
          <Ability name="noisemaker" at="{ahead(self, 8)}" _skipIf="chance(0.7)"/>
        </Sequence>
      </ReactiveFallback>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- Gets into the nearest hiding place, and never comes out. -->
  <BehaviorTree ID="Hiding">
    <ReactiveSequence>
      <SubTree ID="Breathe"/>
      <Fallback name="hide">
        <Ability name="hide"/>
        <GoTo to="{nearest_free(hiding_place)}" gait="sneak" within="1"/>
        <Wait seconds="1"/>
      </Fallback>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- Holds its breath when it is sniffed at, as quickly or slowly as a person might. -->
  <BehaviorTree ID="Breathe">
    <Sequence>
      <Script _skipIf="message.name != sniff or message.age > 0.05"
              code="hold_from = time + random(0.2, 1.5); hold_until = time + message.value + 2"/>
      <HoldBreath hold="{hold_from &lt;= time &lt; hold_until}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Defend">
    <Cooldown msec="1200">
      <Sequence name="flame">
        <ScriptCondition code="danger.visible and distance(danger) &lt; 5 and danger.speed > 2 and not is(hidden) and ammo(flamethrower) > 0"/>
        <Animate name="fumble" seconds="{random(0.1, 0.7)}" face="{danger}"/>
        <Ability name="flame" at="{danger}"/>
      </Sequence>
    </Cooldown>
  </BehaviorTree>

  <BehaviorTree ID="Explore">
    <ForceSuccess>
      <Sequence name="explore">
        <Script _skipIf="errand" code="errand = random_place(supplies); errand = errand ? errand : random_point(self, 30)"/>
        <GoTo to="{errand}" gait="{pace}" within="1" near_enough="true" _post="errand = none"/>
        <LookAround name="rummage" seconds="{random(2, 5)}"/>
      </Sequence>
    </ForceSuccess>
  </BehaviorTree>
</root>
