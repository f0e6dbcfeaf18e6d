<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="fill-9.8">
  <MEMBERS>
    <MEMBER name="remplir"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Destination"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Agent V Destination"/>
      <EXAMPLES><EXAMPLE>Nora a rempli le seau</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Destination"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Destination {de} Theme"/>
      <EXAMPLES><EXAMPLE>Nora a rempli le seau d'eau</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Destination"/><PREP><SELRESTRS><SELRESTR Value="de"/></SELRESTRS></PREP><NP value="Theme"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Theme V Destination"/>
      <EXAMPLES><EXAMPLE>L'eau remplit le seau</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><NP value="Destination"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
