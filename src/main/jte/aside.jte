@param String text
@if(!text.isEmpty())
<p class="aside">${text}</p>
@endif
