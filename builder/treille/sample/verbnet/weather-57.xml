<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="weather-57">
  <MEMBERS>
    <MEMBER name="rain" wn="rain%2:43:00"/>
    <MEMBER name="snow" wn="snow%2:43:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Theme"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="it V"/>
      <EXAMPLES><EXAMPLE>It rained.</EXAMPLE></EXAMPLES>
      <SYNTAX><LEX value="it"/><VERB/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
