<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="run-51.3.2">
  <MEMBERS>
    <MEMBER name="fly" wn="fly%2:38:00"/>
    <MEMBER name="march" wn="march%2:38:01"/>
    <MEMBER name="run" wn="run%2:38:00"/>
    <MEMBER name="swim" wn="swim%2:38:00"/>
    <MEMBER name="walk" wn="walk%2:38:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Location"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Result"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V"/>
      <EXAMPLES><EXAMPLE>The child ran.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP"/>
      <EXAMPLES><EXAMPLE>The child ran across the bridge.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><PREP><SELRESTRS><SELRESTR Value="+" type="spatial"/></SELRESTRS></PREP><NP value="Location"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
