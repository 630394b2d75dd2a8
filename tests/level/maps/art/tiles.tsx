<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="tiles.png" width="72" height="36"/>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="100"/>
   <frame tileid="7" duration="50"/>
  </animation>
 </tile>
 <tile id="4" type="wall"/>
 <tile id="5" type="wall">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="coin">
  <properties>
   <property name="value" type="int" value="1"/>
   <property name="sound" value="ding"/>
  </properties>
 </tile>
</tileset>
