<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <resources>
    <Score Total="7" Leader="boss"/>
  </resources>
  <entities>
    <entity id="boss" prefab="tank.prefab.json">
      <Health Points="50"/>
      <overrides>
        <entry _name="top/barrel"><Body><Scale X="2"/></Body></entry>
      </overrides>
    </entity>
    <entity>
      <Brain Target="boss/top"/>
      <Follows target="boss" Gap="3"/>
    </entity>
  </entities>
</scene>
