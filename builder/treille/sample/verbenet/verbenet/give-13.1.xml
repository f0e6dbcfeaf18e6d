<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="give-13.1">
  <MEMBERS>
    <MEMBER name="offrir"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
    <THEMROLE type="Recipient"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Theme {à} Recipient"/>
      <EXAMPLES><EXAMPLE>Nora a offert son échelle à un voisin</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="à"/></SELRESTRS></PREP><NP value="Recipient"/></SYNTAX>
    </FRAME>
  </FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="give-13.1-1">
      <MEMBERS>
        <MEMBER name="prêter"/>
        <MEMBER name="vendre"/>
      </MEMBERS>
      <THEMROLES>
        <THEMROLE type="Asset"/>
      </THEMROLES>
      <FRAMES>
        <FRAME>
          <DESCRIPTION primary="NP V NP PP PP" syntax="Agent V Theme {à} Recipient {pour} Asset"/>
          <EXAMPLES><EXAMPLE>Nora a vendu son camion au boulanger pour mille euros</EXAMPLE></EXAMPLES>
          <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="à"/></SELRESTRS></PREP><NP value="Recipient"/><PREP><SELRESTRS><SELRESTR Value="pour"/></SELRESTRS></PREP><NP value="Asset"/></SYNTAX>
        </FRAME>
      </FRAMES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>
