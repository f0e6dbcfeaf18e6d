<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="weather-57">
  <MEMBERS>
    <MEMBER name="pleuvoir"/>
  </MEMBERS>
  <THEMROLES/>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="IL V" syntax="IL V"/>
      <EXAMPLES><EXAMPLE>Il pleut</EXAMPLE></EXAMPLES>
      <SYNTAX><IL/><VERB/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
