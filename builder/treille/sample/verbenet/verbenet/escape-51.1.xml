<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="escape-51.1">
  <MEMBERS>
    <MEMBER name="arriver"/>
    <MEMBER name="partir"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Initial_Location"/>
    <THEMROLE type="Destination"/>
    <THEMROLE type="Trajectory"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V" syntax="Theme V"/>
      <EXAMPLES><EXAMPLE>Le bus est parti</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP" syntax="Theme V {de} Initial_Location"/>
      <EXAMPLES><EXAMPLE>Le bus est parti de la gare</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><PREP><SELRESTRS><SELRESTR Value="de"/></SELRESTRS></PREP><NP value="Initial_Location"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP" syntax="Theme V {Loc-Dest} Destination"/>
      <EXAMPLES><EXAMPLE>Le bus est arrivé à la gare</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><PREP><SELRESTRS><SELRESTR Value="Loc-Dest"/></SELRESTRS></PREP><NP value="Destination"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
