<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="things.png" width="128" height="48"/>
 <tile id="0" type="coin">
  <objectgroup draworder="index">
   <object id="1" x="4" y="4" width="8" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="240"/>
   <frame tileid="1" duration="80"/>
   <frame tileid="2" duration="80"/>
   <frame tileid="3" duration="80"/>
  </animation>
 </tile>
 <tile id="4" type="beetle">
  <objectgroup draworder="index">
   <object id="1" x="2" y="8" width="12" height="8"/>
  </objectgroup>
 </tile>
 <tile id="6" type="bat">
  <objectgroup draworder="index">
   <object id="1" x="3" y="5" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="8" type="flag"/>
 <tile id="17" type="crate"/>
 <tile id="18" type="door"/>
 <tile id="19" type="sign"/>
 <tile id="20" type="keeper"/>
 <tile id="21" type="lamp"/>
 <tile id="22" type="hero">
  <objectgroup draworder="index">
   <object id="1" x="3" y="2" width="10" height="14"/>
  </objectgroup>
 </tile>
</tileset>
