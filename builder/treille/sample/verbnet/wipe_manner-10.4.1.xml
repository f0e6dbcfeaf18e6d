<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="wipe_manner-10.4.1">
  <MEMBERS>
    <MEMBER name="rinse" wn="rinse%2:35:00"/>
    <MEMBER name="scrub" wn="scrub%2:35:00"/>
    <MEMBER name="wash" wn="wash%2:35:00"/>
    <MEMBER name="wipe" wn="wipe%2:35:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="int_control"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Source"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Nora washed the table.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Source"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora washed the mud off the van.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="+" type="src"/></SELRESTRS></PREP><NP value="Source"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
