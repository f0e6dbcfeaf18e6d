<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="spray-9.7">
  <MEMBERS>
    <MEMBER name="charger"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
    <THEMROLE type="Destination"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Theme {+loc} Destination"/>
      <EXAMPLES><EXAMPLE>Nora a chargé les sacs dans le camion</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="+loc"/></SELRESTRS></PREP><NP value="Destination"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Destination {de} Theme"/>
      <EXAMPLES><EXAMPLE>Nora a chargé le camion de sacs</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Destination"/><PREP><SELRESTRS><SELRESTR Value="de"/></SELRESTRS></PREP><NP value="Theme"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
