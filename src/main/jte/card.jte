@import furlong.output.Block
@import furlong.output.Page
@import furlong.output.Text
@param Block.Card card
<article class="card">
<h3>${Page.text(card.title())}</h3>
<p class="gains">
@for(String gain : card.gains())
  <span>${Page.text(gain)}</span>
@endfor
<small>${Page.text(card.basis())}</small>
</p>
<div>
<p>${Page.text(card.text())}
@for(String url : card.links())
  @if(Text.link(url) != null)
    <a href="${url}">${Page.text(Block.Card.linkText(url))}</a>
  @endif
@endfor
</p>
@for(Block.Card.Step step : card.steps())
  <p class="step"><small>${Page.text(step.purpose())}</small> <code>${Page.text(step.command())}</code></p>
@endfor
</div>
</article>
