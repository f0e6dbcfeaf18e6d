<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="put-9.1">
  <MEMBERS>
    <MEMBER name="arrange" wn="arrange%2:35:00"/>
    <MEMBER name="park" wn="park%2:35:00"/>
    <MEMBER name="place" wn="place%2:35:00"/>
    <MEMBER name="put" wn="put%2:35:00"/>
    <MEMBER name="set" wn="set%2:35:00"/>
    <MEMBER name="stow" wn=""/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Destination"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora put the bowl on the table.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="+" type="loc"/></SELRESTRS></PREP><NP value="Destination"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
