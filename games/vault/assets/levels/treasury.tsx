<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="treasury" tilewidth="64" tileheight="64" tilecount="12" columns="6">
 <image source="treasury.png" width="384" height="128"/>
 <tile id="3" type="lamp"/>
 <tile id="4" type="stairs"/>
 <tile id="5" type="secret"/>
 <tile id="6" type="door"/>
 <tile id="7" type="silver-door"/>
 <tile id="8" type="gold-door"/>
 <tile id="9" type="floor"/>
</tileset>
