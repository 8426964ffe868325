<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Quiet">
  <!-- Creeps from place to place, watches its tracker, and hides from, slips away from or freezes at a stalker. -->
  <BehaviorTree ID="Quiet">
    <ReactiveSequence>
      <SubTree ID="Breathe"/>
      <Script _skipIf="not danger or danger.age > 1 or distance(danger) > 16" code="fear = danger.at; fear_time = time"/>
      <Script _skipIf="distance(tracker.blip) > 13" code="fear = tracker.blip; fear_time = time"/>
      <Track on="{not is(hidden) and (time - fear_time > 3 or distance(fear) > 8)}"/>
      <ReactiveFallback>
        <SubTree ID="Defend"/>
        <ReactiveSequence name="take_cover" _description="a stalker is near">
          <ScriptCondition code="time - fear_time &lt; (is(hidden) ? 10 : 4)"/>
          <Fallback>
            <Sequence name="hide" _description="it can reach a hiding place before the stalker does">
              <ScriptCondition code="spot := nearest_free(hiding_place); path_length(spot) &lt; min(8, distance(fear, spot) - 1)"/>
              <Untag tag="crouching"/>
              <GoTo to="{spot}" gait="{distance(fear) > 9 ? 'walk' : 'sneak'}" within="0.2"/>
              <Ability name="hide" target="{spot}"/>
            </Sequence>
            <Sequence name="slip_away" _description="a stalker is near, but out of sight">
              <ScriptCondition code="distance(fear) > 4 and not clear(fear)"/>
              <Untag tag="crouching"/>
              <Flee from="{fear}" distance="18" gait="{distance(fear) > 8 ? 'walk' : 'sneak'}"/>
            </Sequence>
            <Sequence>
              <Tag tag="crouching"/>
              <Wait name="freeze" seconds="1.5"/>
            </Sequence>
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
        <Sequence name="bolt" _description="it sees a stalker">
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
      <Fallback name="hide" _description="it only ever hides">
        <Ability name="hide"/>
        <GoTo to="{nearest_free(hiding_place)}" gait="sneak" within="1"/>
        <Wait name="nowhere_to_hide" seconds="1"/>
      </Fallback>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- Holds its breath when it is sniffed at, as quickly or slowly as a person might. -->
  <BehaviorTree ID="Breathe">
    <Sequence>
      <Script _skipIf="message.name != sniff or message.age > 0.05"
              code="hold_from = time + random(0.2, 1.5); hold_until = time + message.value + 2"/>
      <ForceSuccess>
        <HoldBreath hold="{hold_from &lt;= time &lt; hold_until}"/>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Defend">
    <Cooldown msec="1200">
      <Sequence name="flame" _description="a stalker is rushing at it">
        <ScriptCondition code="danger.age &lt; 0.5 and clear(danger) and distance(danger) &lt; 5 and danger.speed > 2.5 and not is(hidden) and ammo(flamethrower) > 0"/>
        <Animate name="fumble" seconds="{random(0.05, 0.6)}" face="{danger}"/>
        <Ability name="flame" at="{danger}"/>
      </Sequence>
    </Cooldown>
  </BehaviorTree>

  <BehaviorTree ID="Explore">
    <ForceSuccess>
      <Sequence name="explore" _description="no stalker is near">
        <Untag tag="crouching"/>
        <Script _skipIf="errand" code="errand = random_place(supplies); errand = errand ? errand : random_point(self, 30)"/>
        <GoTo to="{errand}" gait="{pace}" within="1" near_enough="true" _post="errand = none"/>
        <LookAround name="rummage" seconds="{random(2, 5)}"/>
      </Sequence>
    </ForceSuccess>
  </BehaviorTree>
</root>
