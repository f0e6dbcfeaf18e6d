<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="steal-10.5">
  <MEMBERS>
    <MEMBER name="pilfer" wn="pilfer%2:40:00"/>
    <MEMBER name="snatch" wn="snatch%2:35:00"/>
    <MEMBER name="steal" wn="steal%2:40:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
    <THEMROLE type="Source"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Beneficiary"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Someone stole my bicycle.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Someone stole a book from Nora.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="from"/><NP value="Source"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
